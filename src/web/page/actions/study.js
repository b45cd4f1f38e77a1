// The actions of the Study view.

/** @import { GameRecord } from '../game/record.js' */
/** @import { Cursor } from '../game/tree.js' */
/** @import { CommentDialog, Request, Study, StudyFields } from '../state/study.js' */
/** @import { Action } from '../state/world.js' */
import * as trees from '../game/tree.js';
import { IDLE, INITIAL_STUDY, NO_UPLOAD } from '../state/study.js';
import { NEW_TURN } from '../state/turn.js';
import { update, sequence, notify } from '../state/world.js';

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
