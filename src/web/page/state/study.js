// The state of the Study view: a game record, the node of its move tree that is on the board, and any open dialog or
// position editor.

/** @import { Finding, Reading } from '../engine/commands.js' */
/** @import { Side, Variant } from '../game/notation.js' */
/** @import { GameRecord } from '../game/record.js' */
/** @import { Spot } from '../game/tree.js' */
/** @import { Editor } from './editor.js' */
/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { ANIMALS, SIDES, VARIANTS } from '../game/notation.js';
import { holds, isBlank, isRecord, PLAIN_RECORD } from '../game/record.js';
import { either, isCount, isFlag, isText, listOf, matching, oneOf, orNull, shape } from '../game/shape.js';
import * as trees from '../game/tree.js';
import { isEditor } from './editor.js';
import { isTurn, NEW_TURN } from './turn.js';
import { changing, inTurn, notify } from './world.js';

/**
 * A pasted text or an opened file. `data` is percent-encoded, as `importRecord` expects.
 * @typedef {{ id: number, data: string }} Upload
 */
/**
 * Where a study was imported from: the upload's id, the options it was read with, the number of games in the upload,
 * the errors and warnings found, and whether the user has edited the study since.
 * @typedef {{ upload: number, reading: Reading, games: number, findings: Finding[], isChanged: boolean }} Origin
 */
/**
 * A change that waits until the engine has validated it: opening a link, switching the rule set, or opening an upload.
 * With `takesPart`, a game that has an error is opened up to that error.
 * @typedef {{ kind: 'link', query: string } | { kind: 'rules', variant: Variant } |
 *   { kind: 'upload', upload: number, reading: Reading, takesPart: boolean }} Request
 */
/**
 * An error shown in the "Open" dialog. `plies` is the number of moves that were read before the error.
 * @typedef {{ finding: Finding, reading: Reading, plies: number }} Complaint
 */
/**
 * @typedef {{ name: 'open', text: string, complaint: Complaint | null, isEarlierOpen: boolean }} OpenDialog
 * @typedef {{ name: 'save', hasNotes: boolean, copy: 'untried' | 'done' | 'failed' }} SaveDialog
 * @typedef {{ name: 'comment', text: string }} CommentDialog
 */
/**
 * @typedef {object} StudyFields
 * @property {number} id the time at which the study was created. The browser's history uses it to find the study again.
 * @property {boolean} wasPlayed whether the main line is an existing game that was opened, and not moves entered by the
 *   user. If so, moves after its end go into a variation.
 * @property {Origin | null} origin
 * @property {Side} bottom the side shown at the bottom of the board
 * @property {boolean} showsAllMoves whether the board shows the values of bad moves too
 * @property {Turn} turn
 * @property {Editor | null} editor
 * @property {Request | null} request
 * @property {OpenDialog | SaveDialog | CommentDialog | null} dialog
 */
/** @typedef {GameRecord & Spot & StudyFields} Study */

const IDLE = { turn: NEW_TURN, editor: null, request: null, dialog: null };

/** @type {Study} */
export const FRESH_STUDY = {
  ...PLAIN_RECORD,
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
  kind: isText,
  side: oneOf([null, ...SIDES]),
  animal: oneOf([null, ...ANIMALS]),
  cures: listOf(shape(READING_FIELDS)),
});
const hasStudyFields = shape({
  at: isCount,
  id: isCount,
  wasPlayed: isFlag,
  origin: orNull(shape({ upload: isCount, reading: isReading, games: isCount, findings: listOf(isFinding) })),
  bottom: oneOf(SIDES),
  showsAllMoves: isFlag,
  turn: isTurn,
  editor: orNull(isEditor),
  request: orNull(
    either(
      shape({ kind: oneOf(['link']), query: isText }),
      shape({ kind: oneOf(['rules']), variant: oneOf(VARIANTS) }),
      shape({ kind: oneOf(['upload']), reading: isReading }),
    ),
  ),
  dialog: orNull(
    either(
      shape({
        name: oneOf(['open']),
        text: isText,
        complaint: orNull(shape({ finding: isFinding, reading: isReading })),
      }),
      shape({ name: oneOf(['save']), hasNotes: isFlag }),
      shape({ name: oneOf(['comment']), text: isText }),
    ),
  ),
});

/** @param {any} study */
export const isStudy = (study) => isRecord(study) && hasStudyFields(study) && study.at in study.tree;

/**
 * Returns whether `study` can replace `earlier` in the list of earlier studies without losing anything. An unedited
 * game can be replaced by another game of the same file, because it can be opened from that file again.
 * @type {(study: Study, earlier: Study) => boolean}
 */
export const holdsStudy = (study, earlier) =>
  isBlank(earlier) ||
  holds(study, earlier) ||
  (earlier.origin?.isChanged === false && earlier.origin.upload === study.origin?.upload);

/**
 * Replaces the study with a new study of `record`.
 * @param {GameRecord & Partial<Spot & StudyFields>} record
 * @returns {Action}
 */
export const begin = (record) =>
  changing('study', ({ bottom, showsAllMoves }, _, now) => ({
    ...FRESH_STUDY,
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
export const bringBack = (study) => changing('study', { ...study, ...IDLE });

/** @type {(node: number) => Action} */
export const goTo = (at) => changing('study', { at, turn: NEW_TURN });

/** @type {(study: Study, spot: Spot) => Partial<Study>} */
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
    ? changing('study', moveTo(world.study, spot))
    : notify({ id: 'page_tree_full' });
  return action(world, now);
};

/**
 * If the current node ends the main line, returns the start of a variation that repeats the last move. Otherwise
 * returns the current node.
 *
 * Moves that the user adds after the end of an opened game must not look like the players' own moves. PGN and KIF can
 * express this only as a variation that replaces the last move.
 * @param {Spot} spot
 * @returns {Spot}
 */
function branchAfterEnd({ tree, at }) {
  if (at !== trees.mainLine(tree).at(-1)) return { tree, at };
  const duplicate = trees.siblingsOf(tree, at).find((node) => node !== at && tree[node].move === tree[at].move);
  if (duplicate !== undefined) return { tree, at: duplicate };
  return { tree: trees.withLine(tree, trees.parentOf(tree, at), trees.movesOf(tree, [at])), at: tree.length };
}

/**
 * Returns the first node of the innermost variation that contains the current node, or `undefined` on the main line.
 * @type {(spot: Spot) => number | undefined}
 */
export const forkOf = ({ tree, at }) => trees.forksTo(tree, at).at(-1);

/** Returns to the main line, at the last position that it shares with the current variation. */
export const leaveSideLines = changing('study', (study) => {
  const { tree } = study;
  const [fork] = trees.forksTo(tree, study.at);
  if (fork === undefined) return {};
  const [own] = trees.siblingsOf(tree, fork);
  return moveTo(study, { tree, at: tree[own].move === tree[fork].move ? own : trees.parentOf(tree, fork) });
});

/** Promotes the current variation, so that it swaps roles with the line that it branches from. */
export const promote = changing('study', (study) => {
  const forks = trees.forksTo(study.tree, study.at);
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
 * first node. On a main line that the user entered, it is the current node. An opened game's main line cannot be
 * deleted.
 * @type {(study: Study) => number | undefined}
 */
export const nodeToDelete = (study) =>
  forkOf(study) ?? (study.wasPlayed || study.at === trees.START ? undefined : study.at);

export const deleteLine = changing('study', (study) => {
  const node = nodeToDelete(study);
  return node === undefined ? {} : moveTo(study, trees.without(study.tree, node));
});

/** @type {(changes: Partial<NonNullable<Study['dialog']>>) => Action} */
export const changeDialog = (changes) =>
  changing('study', ({ dialog }) => ({ dialog: dialog && /** @type {Study['dialog']} */ ({ ...dialog, ...changes }) }));

export const openComment = changing('study', ({ tree, at }) => ({
  dialog: /** @type {CommentDialog} */ ({ name: 'comment', text: tree[at].comment ?? '' }),
}));

/**
 * Saves the text of the comment dialog, if that is open, into the tree. A typed comment is saved however the dialog
 * closes.
 */
export const keepComment = changing('study', (study) => {
  const { tree, at, dialog } = study;
  const comment = dialog?.name === 'comment' ? dialog.text.trim() || undefined : tree[at].comment;
  return comment === tree[at].comment ? {} : moveTo(study, { tree: tree.with(at, { ...tree[at], comment }), at });
});

export const closeDialog = inTurn(
  keepComment,
  changing('study', ({ editor }) => ({ dialog: null, request: null, editor: editor && { ...editor, filling: null } })),
  changing('offered', NO_UPLOAD),
);

/** @type {(request: Request | null) => Action} */
export const request = (request) => changing('study', { request });
