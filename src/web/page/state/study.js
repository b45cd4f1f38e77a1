// The state of Study: a record, the node of its tree that is on the board, and whatever is being opened or edited.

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

/** @typedef {{ id: number, data: string }} Upload a text or a file, spelled as `importRecord` takes it */
/**
 * Which game of which upload a study is, and what the reader had to say of it.
 * @typedef {{ upload: number, reading: Reading, games: number, findings: Finding[], isChanged: boolean }} Origin
 */
/**
 * What is to come onto the board once the engine has checked it.
 * @typedef {{ kind: 'link', query: string } | { kind: 'rules', variant: Variant } |
 *   { kind: 'upload', upload: number, reading: Reading, takesPart: boolean }} Request
 */
/** @typedef {{ finding: Finding, reading: Reading, plies: number }} Complaint `plies` could be read before the fault */
/**
 * @typedef {{ name: 'open', text: string, complaint: Complaint | null, isEarlierOpen: boolean }} OpenDialog
 * @typedef {{ name: 'save', hasNotes: boolean, copy: 'untried' | 'done' | 'failed' }} SaveDialog
 * @typedef {{ name: 'comment', text: string }} CommentDialog
 */
/**
 * @typedef {object} StudyFields
 * @property {number} id when it was begun, by which the browser's history finds it again
 * @property {boolean} wasPlayed its main line is a game that came from elsewhere, so moves after its end are a side line
 * @property {Origin | null} origin
 * @property {Side} bottom
 * @property {boolean} showsAllMoves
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
 * Whether nothing is lost if `study` is kept in the place of `earlier`. A game that was only looked at while leafing
 * through a file is still in that file.
 * @type {(study: Study, earlier: Study) => boolean}
 */
export const holdsStudy = (study, earlier) =>
  isBlank(earlier) ||
  holds(study, earlier) ||
  (earlier.origin?.isChanged === false && earlier.origin.upload === study.origin?.upload);

/**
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

/** @type {(study: Study) => Action} */
export const bringBack = (study) => changing('study', { ...study, ...IDLE });

/** @type {(node: number) => Action} */
export const goTo = (at) => changing('study', { at, turn: NEW_TURN });

/** @type {(study: Study, spot: Spot) => Partial<Study>} */
const moveTo = ({ tree, origin }, spot) => ({
  ...spot,
  turn: NEW_TURN,
  origin: origin && spot.tree !== tree ? { ...origin, isChanged: true } : origin,
});

/** @type {(moves: string[]) => Action} plays them from the board's position */
export const play = (moves) => (world, now) => {
  const { tree, at, wasPlayed } = world.study;
  const spot = moves.reduce((spot, move) => trees.follow(wasPlayed ? branchAfterEnd(spot) : spot, move), { tree, at });
  const action = trees.isWithinLimits(spot.tree)
    ? changing('study', moveTo(world.study, spot))
    : notify({ id: 'page_tree_full' });
  return action(world, now);
};

/**
 * Moves after the end of a game that was played are not the players' own. They go into a side line that repeats the
 * game's last move, which is how PGN and KIF can hold them.
 * @param {Spot} spot
 * @returns {Spot}
 */
function branchAfterEnd({ tree, at }) {
  if (at !== trees.mainLine(tree).at(-1)) return { tree, at };
  const duplicate = trees.siblingsOf(tree, at).find((node) => node !== at && tree[node].move === tree[at].move);
  if (duplicate !== undefined) return { tree, at: duplicate };
  return { tree: trees.withLine(tree, trees.parentOf(tree, at), trees.movesOf(tree, [at])), at: tree.length };
}

/** @type {(spot: Spot) => number | undefined} the first node of the side line that the board is in */
export const forkOf = ({ tree, at }) => trees.forksTo(tree, at).at(-1);

/** Goes to the last position that the board's line has in common with the game. */
export const leaveSideLines = changing('study', (study) => {
  const { tree } = study;
  const [fork] = trees.forksTo(tree, study.at);
  if (fork === undefined) return {};
  const [own] = trees.siblingsOf(tree, fork);
  return moveTo(study, { tree, at: tree[own].move === tree[fork].move ? own : trees.parentOf(tree, fork) });
});

export const promote = changing('study', (study) => {
  const forks = trees.forksTo(study.tree, study.at);
  const fork = forks.at(-1);
  if (fork === undefined) return {};
  const moved = moveTo(study, trees.promoted(study, fork));
  if (forks.length > 1) return moved;
  // What was said of the game's end does not hold for another game.
  const tags = Object.entries(study.tags).filter(([name]) => !/^(PlyCount|Termination)$/i.test(name));
  return { ...moved, result: null, tags: Object.fromEntries(tags) };
});

/**
 * The node that Delete takes away with all that follows it: that of a side line's first move, or the board's own in a
 * game that is being entered.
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

/** However its dialog ends, a comment that was typed is kept. */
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
