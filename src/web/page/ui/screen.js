// What a view gives to be drawn. It is plain data, and only has types.

/** @import { Game, Place, Position, Side, Variant } from '../game/notation.js' */
/** @import { Action } from '../state/world.js' */
/** @import { Child, Tag } from './dom.js' */
/** @import { Icon } from './pictures.js' */

/**
 * @typedef {object} Screen
 * @property {Board} board
 * @property {Variant} rules
 * @property {string} [caption] stands beside the name of the rules
 * @property {Child} [chart]
 * @property {Message} [message]
 * @property {Tool[]} tools
 * @property {Child[]} [panel]
 * @property {Dialog} [dialog]
 * @property {Record<string, Action | false>} [keys] what each key does while the focus is not on the board or in a field
 * @property {{ action: Action, delay?: number }} [next] what happens by itself, after so many milliseconds or at once
 * @property {boolean} [isIllegal] the engine has refused the view's game
 */
/**
 * @typedef {object} Board
 * @property {Position} position
 * @property {Game} [game] that has led to it, so that a new move can slide in
 * @property {Side} bottom
 * @property {Record<Side, Seat>} seats
 * @property {boolean} coordinates
 * @property {boolean} [isEditing]
 * @property {boolean} [isHypothetical] it shows what only might happen
 * @property {Ending} [ending]
 * @property {boolean} [celebrates]
 * @property {Partial<Record<Flag, Place[]>>} [flags]
 * @property {Mark[]} [marks]
 * @property {{ place: Place, icon: Icon }[]} [stickers] they say what to do at a place
 * @property {Listener} [listener] while the board can be played on
 */
/** @typedef {'selected' | 'reachable' | 'danger' | 'last' | 'attacked' | 'hinted' | 'refused'} Flag */
/** @typedef {{ picture: Child[], name: string, act?: Action }} Seat who plays a side */
/** @typedef {{ winner: Side | undefined, pins: { square: Place, icon: Icon, behind?: Tag }[] }} Ending */
/** @typedef {{ press: (place: Place) => Action | undefined, deselect: Action }} Listener a press may be the end of a drag */
/**
 * @typedef {object} Mark
 * @property {Place} from
 * @property {string} move
 * @property {'win' | 'draw' | 'loss' | 'unknown' | 'advice'} kind
 * @property {number} [strength] from 0 to 1
 * @property {string} [label]
 * @property {boolean} [isCrossed] it is a move not to make
 */
/**
 * Its mood and its picture say the same to a child who cannot read.
 * @typedef {object} Message
 * @property {string} text
 * @property {'plain' | 'good' | 'bad' | 'hint'} [mood]
 * @property {Child} [picture]
 * @property {Child[]} [remarks] stand below the text, and are not read aloud
 */
/**
 * @typedef {object} Tool
 * @property {Icon} icon
 * @property {string} label
 * @property {Action | false} act false while it cannot be used
 * @property {boolean} [isMain]
 * @property {boolean} [isOn] for a switch
 * @property {boolean} [repeats] it may be tapped many times in a row
 */
/** @typedef {{ title: string, content: Child[], actions?: Child[], close: Action }} Dialog its actions stay in view */

export {};
