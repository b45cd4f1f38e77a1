// The types of `Screen`, the plain data that a view returns and `render.js` draws. This module has no code.

/** @import { Game, Place, Position, Side, Variant } from '../game/notation.js' */
/** @import { Action } from '../state/world.js' */
/** @import { Child, Tag } from './dom.js' */
/** @import { Icon } from './pictures.js' */

/**
 * @typedef {object} Screen
 * @property {Board} board
 * @property {Variant} rules
 * @property {string} [caption] a short text shown next to the rule set's name
 * @property {Child} [chart]
 * @property {Child} [moves] the list of the game's moves
 * @property {Message} [message]
 * @property {Tool[]} tools the row of buttons beside the board
 * @property {Child[]} [panel]
 * @property {string} [subject] identifies what the parts beside the board are about. When it changes, they are scrolled
 *   back to their top.
 * @property {Dialog} [dialog]
 * @property {Action} [back] what the browser's Back button does in place of leaving the view. An open dialog is closed
 *   first.
 * @property {Record<string, Action | false>} [keys] the action for each key, by `KeyboardEvent.key`. An action runs
 *   only if no focused square, input field or dialog handles the key.
 * @property {{ action: Action, delay?: number }} [next] an action that runs automatically, after `delay` milliseconds
 *   or immediately
 * @property {boolean} [isIllegal] whether the engine has rejected the view's game, in which case the view is reset
 */
/**
 * @typedef {object} Board
 * @property {Position} position
 * @property {Game} [game] the game that led to `position`. It is used to detect a new move and animate it.
 * @property {Side} bottom the side shown at the bottom
 * @property {Record<Side, Seat>} seats
 * @property {boolean} coordinates whether the squares' names are shown
 * @property {boolean} [isEditing]
 * @property {boolean} [isHypothetical] whether the board shows what could happen, and not the actual game
 * @property {Ending} [ending]
 * @property {boolean} [celebrates] whether confetti is shown
 * @property {Partial<Record<Flag, Place[]>>} [flags] the places to highlight, for each kind of highlight
 * @property {Mark[]} [marks]
 * @property {{ place: Place, icon: Icon }[]} [stickers] icons that mark a lesson's goal or point at a move
 * @property {Listener} [listener] handles input. It is absent when the user may not move.
 */
/**
 * A kind of highlight on a square or on a piece in hand. Each name is also the highlight's CSS class.
 * @typedef {'selected' | 'reachable' | 'danger' | 'last' | 'attacked' | 'hinted' | 'refused'} Flag
 */
/**
 * The picture and name of the person or computer playing one side. They are shown next to that side's captured pieces.
 * `act` runs when the user taps the picture.
 * @typedef {{ picture: Child[], name: string, act?: Action }} Seat
 */
/**
 * How a finished game is shown: the winner, and icons pinned on squares, such as a crown on the winner's lion.
 * @typedef {{ winner: Side | undefined, pins: { square: Place, icon: Icon, behind?: Tag }[] }} Ending
 */
/**
 * Handles input on the board. `press` is called when a place is tapped or a piece is dragged onto it, and `deselect`
 * runs when the user puts the selected piece back.
 * @typedef {{ press: (place: Place) => Action | undefined, deselect: Action }} Listener
 */
/**
 * An arrow, a ring or a label that shows one move on the board.
 * @typedef {object} Mark
 * @property {Place} from
 * @property {string} move
 * @property {'win' | 'draw' | 'loss' | 'unknown' | 'advice'} kind
 * @property {number} [strength] the arrow's opacity, from 0 to 1
 * @property {string} [label]
 * @property {boolean} [isCrossed] whether the move is crossed out as a bad move
 */
/**
 * The text shown beside the board. For a child who cannot read, `picture` and `mood` convey the same meaning as the
 * text. `mood` selects a colour and a sound.
 * @typedef {object} Message
 * @property {string} text
 * @property {'plain' | 'good' | 'bad' | 'hint'} [mood]
 * @property {Child} [picture]
 * @property {Child[]} [remarks] extra content below the text, which is not read aloud
 */
/**
 * A button in the row beside the board.
 * @typedef {object} Tool
 * @property {Icon} icon
 * @property {string} label
 * @property {Action | false} act `false` disables the button
 * @property {boolean} [isMain] whether the button is highlighted as the natural next step
 * @property {boolean} [isOn] the button's state, if it is a toggle
 * @property {boolean} [repeats] whether quick repeated taps count (see `double-taps.js`)
 */
/**
 * A modal dialog. Its `actions` are buttons that stay visible while its `content` scrolls. `printout` is what the
 * browser prints while the dialog is open.
 * @typedef {{ title: string, content: Child[], actions?: Child[], printout?: Child[], close: Action }} Dialog
 */

export {};
