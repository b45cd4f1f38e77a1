// The state of the Study view: a game record, which of its positions is on the board, and any open dialog or position
// editor.

/** @import { Finding, Reading } from '../engine/commands.js' */
/** @import { Side, Variant } from '../game/notation.js' */
/** @import { GameRecord } from '../game/record.js' */
/** @import { Cursor } from '../game/tree.js' */
/** @import { Editor } from './editor.js' */
/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { ANIMALS, SIDES, VARIANTS } from '../game/notation.js';
import { containsRecord, isBlank, isRecord, EMPTY_RECORD } from '../game/record.js';
import { either, isCount, isBoolean, isString, listOf, matching, oneOf, orNull, shape } from '../game/shape.js';
import * as trees from '../game/tree.js';
import { isEditor } from './editor.js';
import { isTurn, NEW_TURN } from './turn.js';
import { update, sequence, notify } from './world.js';

/**
 * A pasted text or an opened file. `data` is percent-encoded, as `importRecord` expects.
 * @typedef {{ id: number, data: string }} Upload
 */
/**
 * Where a study was imported from. It holds the id of the pasted text or file (`upload`), the parsing options
 * (`reading`), the number of games in that file, the errors and warnings (`findings`), and whether the user has edited
 * the study since the import.
 * @typedef {{ upload: number, reading: Reading, games: number, findings: Finding[], isChanged: boolean }} Origin
 */
/**
 * A change to the study that the engine must validate first: opening a link, switching the rule set, or opening a
 * pasted text or file (an upload). If `takesPart` is true and the uploaded game has an error, the moves before the
 * error are opened.
 * @typedef {{ kind: 'link', query: string } | { kind: 'rules', variant: Variant } |
 *   { kind: 'upload', upload: number, reading: Reading, takesPart: boolean }} Request
 */
/**
 * An error shown in the "Open" dialog. `plies` is the number of moves that were read before the error.
 * @typedef {{ finding: Finding, reading: Reading, plies: number }} OpenError
 */
/**
 * @typedef {{ name: 'open', text: string, complaint: OpenError | null, isEarlierOpen: boolean }} OpenDialog
 * @typedef {{ name: 'save', hasNotes: boolean, copy: 'untried' | 'done' | 'failed' }} SaveDialog
 * @typedef {{ name: 'comment', text: string }} CommentDialog
 */
/**
 * @typedef {object} StudyFields
 * @property {number} id the time at which the study was created. The browser's history uses it to find the study again.
 * @property {boolean} wasPlayed whether the main line came from an existing game, rather than being entered here by the
 *   user. If so, any moves that the user adds after the game's end go into a variation.
 * @property {Origin | null} origin
 * @property {Side} bottom the side shown at the bottom of the board
 * @property {boolean} showsAllMoves whether the board shows the values of bad moves too
 * @property {Turn} turn
 * @property {Editor | null} editor
 * @property {Request | null} request
 * @property {OpenDialog | SaveDialog | CommentDialog | null} dialog
 */
/** @typedef {GameRecord & Cursor & StudyFields} Study */

const IDLE = { turn: NEW_TURN, editor: null, request: null, dialog: null };

/** @type {Study} */
export const INITIAL_STUDY = {
  ...EMPTY_RECORD,
  at: trees.START,
  id: 0,
  wasPlayed: false,
  origin: null,
  bottom: 'first',
  showsAllMoves: false,
  ...IDLE,
};

/** @type {Upload} */
export const NO_UPLOAD = { id: 0, data: '' };

export const isUpload = shape({ id: isCount, data: matching(/^[ -~]*$/) });

const READING_FIELDS = { rows: oneOf([null, 'top', 'bottom']), variant: oneOf([null, ...VARIANTS]) };
const isReading = shape({ game: isCount, ...READING_FIELDS });
const isFinding = shape({
  kind: isString,
  side: oneOf([null, ...SIDES]),
  animal: oneOf([null, ...ANIMALS]),
  cures: listOf(shape(READING_FIELDS)),
});
const hasStudyFields = shape({
  at: isCount,
  id: isCount,
  wasPlayed: isBoolean,
  origin: orNull(shape({ upload: isCount, reading: isReading, games: isCount, findings: listOf(isFinding) })),
  bottom: oneOf(SIDES),
  showsAllMoves: isBoolean,
  turn: isTurn,
  editor: orNull(isEditor),
  request: orNull(
    either(
      shape({ kind: oneOf(['link']), query: isString }),
      shape({ kind: oneOf(['rules']), variant: oneOf(VARIANTS) }),
      shape({ kind: oneOf(['upload']), reading: isReading }),
    ),
  ),
  dialog: orNull(
    either(
      shape({
        name: oneOf(['open']),
        text: isString,
        complaint: orNull(shape({ finding: isFinding, reading: isReading })),
      }),
      shape({ name: oneOf(['save']), hasNotes: isBoolean }),
      shape({ name: oneOf(['comment']), text: isString }),
    ),
  ),
});

/** @param {any} study */
export const isStudy = (study) => isRecord(study) && hasStudyFields(study) && study.at in study.tree;

/**
 * Returns whether `study` can replace `earlier` in the list of earlier studies without losing anything. One such case
 * is when both are games of the same file and `earlier` is unedited, because the user can open `earlier` from the file
 * again.
 * @type {(study: Study, earlier: Study) => boolean}
 */
export const supersedesStudy = (study, earlier) =>
  isBlank(earlier) ||
  containsRecord(study, earlier) ||
  (earlier.origin?.isChanged === false && earlier.origin.upload === study.origin?.upload);

/**
 * Replaces the study with a new study of `record`.
 * @param {GameRecord & Partial<Cursor & StudyFields>} record
 * @returns {Action}
 */
export const begin = (record) =>
  update('study', ({ bottom, showsAllMoves }, _, now) => ({
    ...INITIAL_STUDY,
    id: now,
    wasPlayed: record.tree.length > 1,
    bottom,
    showsAllMoves,
    ...record,
  }));

/**
 * Restores an earlier study.
 * @type {(study: Study) => Action}
 */
export const restore = (study) => update('study', { ...study, ...IDLE });

/** @type {(node: number) => Action} */
export const goTo = (at) => update('study', { at, turn: NEW_TURN });

/** @type {(study: Study, spot: Cursor) => Partial<Study>} */
const moveTo = ({ tree, origin }, spot) => ({
  ...spot,
  turn: NEW_TURN,
  origin: origin && spot.tree !== tree ? { ...origin, isChanged: true } : origin,
});

/**
 * Plays `moves` from the position on the board, adding them to the tree if they are new.
 * @type {(moves: string[]) => Action}
 */
export const play = (moves) => (world, now) => {
  const { tree, at, wasPlayed } = world.study;
  const spot = moves.reduce((spot, move) => trees.follow(wasPlayed ? branchAfterEnd(spot) : spot, move), { tree, at });
  const action = trees.isWithinLimits(spot.tree)
    ? update('study', moveTo(world.study, spot))
    : notify({ id: 'page_tree_full' });
  return action(world, now);
};

/**
 * If the current node is the last move of the main line, returns a cursor at a copy of that move, which starts a
 * variation. Otherwise returns the cursor unchanged.
 *
 * Moves that the user adds after the end of an opened game must not look like part of that game. PGN and KIF have no
 * way to write a variation after the last move, so the variation must start by repeating that move.
 * @param {Cursor} spot
 * @returns {Cursor}
 */
function branchAfterEnd({ tree, at }) {
  if (at !== trees.mainLine(tree).at(-1)) return { tree, at };
  const duplicate = trees.siblingsOf(tree, at).find((node) => node !== at && tree[node].move === tree[at].move);
  if (duplicate !== undefined) return { tree, at: duplicate };
  return { tree: trees.withLine(tree, trees.parentOf(tree, at), trees.movesOf(tree, [at])), at: tree.length };
}

/**
 * Returns the first node of the innermost variation that contains the current node, or `undefined` on the main line.
 * @type {(spot: Cursor) => number | undefined}
 */
export const currentVariation = ({ tree, at }) => trees.variationsTo(tree, at).at(-1);

/** Returns to the main line, at the last position that it shares with the current variation. */
export const leaveVariations = update('study', (study) => {
  const { tree } = study;
  const [fork] = trees.variationsTo(tree, study.at);
  if (fork === undefined) return {};
  const [own] = trees.siblingsOf(tree, fork);
  return moveTo(study, { tree, at: tree[own].move === tree[fork].move ? own : trees.parentOf(tree, fork) });
});

/**
 * Promotes the current variation: it becomes the continuation of its parent line, whose old continuation becomes a
 * variation.
 */
export const promote = update('study', (study) => {
  const forks = trees.variationsTo(study.tree, study.at);
  const fork = forks.at(-1);
  if (fork === undefined) return {};
  const moved = moveTo(study, trees.promoted(study, fork));
  if (forks.length > 1) return moved;
  // The main line has changed, so the result and the tags about how the game ended no longer apply.
  const tags = Object.entries(study.tags).filter(([name]) => !/^(PlyCount|Termination)$/i.test(name));
  return { ...moved, result: null, tags: Object.fromEntries(tags) };
});

/**
 * Returns the node that the Delete button removes, along with its descendants. In a variation, that is the variation's
 * first node. On the main line, it is the current node, but only if the user entered that line. The main line of a game
 * opened from elsewhere cannot be deleted, so the result is then `undefined`.
 * @type {(study: Study) => number | undefined}
 */
export const nodeToDelete = (study) =>
  currentVariation(study) ?? (study.wasPlayed || study.at === trees.START ? undefined : study.at);

export const deleteLine = update('study', (study) => {
  const node = nodeToDelete(study);
  return node === undefined ? {} : moveTo(study, trees.without(study.tree, node));
});

/** @type {(changes: Partial<NonNullable<Study['dialog']>>) => Action} */
export const changeDialog = (changes) =>
  update('study', ({ dialog }) => ({ dialog: dialog && /** @type {Study['dialog']} */ ({ ...dialog, ...changes }) }));

export const openComment = update('study', ({ tree, at }) => ({
  dialog: /** @type {CommentDialog} */ ({ name: 'comment', text: tree[at].comment ?? '' }),
}));

/**
 * If the comment dialog is open, saves its text as the comment on the current move. This runs whichever way the dialog
 * closes, so that a typed comment is not lost.
 */
export const keepComment = update('study', (study) => {
  const { tree, at, dialog } = study;
  const comment = dialog?.name === 'comment' ? dialog.text.trim() || undefined : tree[at].comment;
  return comment === tree[at].comment ? {} : moveTo(study, { tree: tree.with(at, { ...tree[at], comment }), at });
});

export const closeDialog = sequence(
  keepComment,
  update('study', ({ editor }) => ({ dialog: null, request: null, editor: editor && { ...editor, filling: null } })),
  update('offered', NO_UPLOAD),
);

/** @type {(request: Request | null) => Action} */
export const request = (request) => update('study', { request });
