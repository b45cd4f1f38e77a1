// The actions of the Study view.

/** @import { Variant } from '../game/notation.js' */
/** @import { GameRecord } from '../game/record.js' */
/** @import { Cursor } from '../game/tree.js' */
/** @import { Editor } from '../state/editor.js' */
/** @import { CommentDialog, Request, SavedStudy, Study } from '../state/study.js' */
/** @import { Action, World } from '../state/world.js' */
import * as trees from '../game/tree.js';
import { NOTHING_SELECTED } from '../state/editor.js';
import { changedOrigin, draftOf, INITIAL_STUDY, NO_UPLOAD, sfenAt, studyFrom, withComment } from '../state/study.js';
import { NEW_TURN } from '../state/turn.js';
import { update, sequence, notify } from '../state/world.js';
import { chooseRules } from './page.js';

/** The limits on what Undo remembers: a number of steps, and their size as JSON. The latest step is always kept. */
const MAX_UNDO_STEPS = 50;
const MAX_UNDO_CHARACTERS = 300_000;
/** Matches the PGN tags that describe how the main line ends. */
const END_TAG = /^(PlyCount|Termination)$/i;

/**
 * Returns an action that applies `change` to the study. If that alters the moves, the comments, the rules or the
 * position being set up, Undo can take it back.
 * @type {(change: (study: Study) => Partial<Study>) => Action}
 */
const undoable =
  (change) =>
  ({ study, undo }) => {
    const next = { ...study, ...change(study) };
    const isSame =
      next.tree === study.tree && next.variant === study.variant && draftOf(next)?.sfen === draftOf(study)?.sfen;
    if (isSame && next.draft?.sfen === study.draft?.sfen) return { study: next };
    const editor = study.editor && { ...study.editor, ...NOTHING_SELECTED };
    const steps = [...undo.steps, { ...study, turn: NEW_TURN, editor, request: null, dialog: null }].slice(
      -MAX_UNDO_STEPS,
    );
    let characters = 0;
    const lastDropped = steps.findLastIndex(
      (step) => (characters += JSON.stringify(step).length) > MAX_UNDO_CHARACTERS,
    );
    return {
      study: { ...next, origin: changedOrigin(next.origin) },
      undo: { steps: steps.slice(Math.min(lastDropped + 1, steps.length - 1)) },
    };
  };

/**
 * Returns the state to which Undo would return, or `undefined` if there is none. While the editor is open, Undo takes
 * back only changes that were made in the editor.
 * @param {World} world
 */
export function undoStep({ study, undo }) {
  const step = undo.steps.findLast(({ id }) => id === study.id);
  return study.editor && !step?.editor ? undefined : step;
}

/** @type {Action} */
export function undo(world) {
  const step = undoStep(world);
  const { origin, bottom, showsAllMoves } = world.study;
  const steps = world.undo.steps.filter((other) => other !== step);
  return step ? { study: { ...step, origin, bottom, showsAllMoves }, undo: { steps } } : {};
}

/**
 * Replaces the study with a new study of `record`.
 * @param {GameRecord & Partial<SavedStudy>} record
 * @returns {Action}
 */
export const begin = (record) =>
  update('study', ({ bottom, showsAllMoves }, _, now) => ({
    ...INITIAL_STUDY,
    id: now,
    bottom,
    showsAllMoves,
    ...record,
  }));

/**
 * Shows a saved study.
 * @type {(saved: SavedStudy) => Action}
 */
export const restore =
  (saved) =>
  ({ study: { showsAllMoves } }) => ({ study: { ...studyFrom(saved), showsAllMoves } });

/** @type {(node: number) => Action} */
export const goTo = (at) => update('study', { at, turn: NEW_TURN });

/** @type {(tree: Cursor['tree']) => string[]} */
const mainMoves = (tree) => trees.movesOf(tree, trees.mainLine(tree));

/**
 * Returns the changes that give the study a new tree and current node.
 *
 * The result and the tags about the ending belong to the recorded game's own moves. So they are put aside in
 * `formerEnd` if the main line changes, and are put back when those moves are the main line again.
 * @param {Study} study
 * @param {Cursor} spot
 * @returns {Partial<Study>}
 */
function moveTo(study, { tree, at }) {
  const moved = { tree, at, turn: NEW_TURN };
  const tags = Object.entries(study.tags);
  const endTags = tags.filter(([name]) => END_TAG.test(name));
  const hasEnd = study.result !== null || endTags.length > 0;
  const end = hasEnd
    ? { moves: mainMoves(study.tree), result: study.result, tags: Object.fromEntries(endTags) }
    : study.formerEnd;
  if (!end) return moved;
  return end.moves.join() === mainMoves(tree).join()
    ? { ...moved, result: end.result, tags: { ...study.tags, ...end.tags }, formerEnd: null }
    : {
        ...moved,
        result: null,
        tags: Object.fromEntries(tags.filter(([name]) => !END_TAG.test(name))),
        formerEnd: end,
      };
}

/**
 * Plays `moves` from the position on the board, adding them to the tree if they are new.
 * @type {(moves: string[]) => Action}
 */
export const play = (moves) => (world, now) => {
  const { tree, at, result } = world.study;
  const spot = moves.reduce((spot, move) => trees.follow(result ? branchAfterEnd(spot) : spot, move), { tree, at });
  const action = trees.isWithinLimits(spot.tree)
    ? undoable((study) => moveTo(study, spot))
    : notify({ id: 'page_tree_full' });
  return action(world, now);
};

/**
 * If the current node is the last move of the main line, returns a cursor at a copy of that move, which starts a
 * variation. Otherwise returns the cursor unchanged.
 *
 * Moves that the user adds after the end of a game with a result must not look like part of that game. PGN and KIF have
 * no way to write a variation after the last move, so the variation must start by repeating that move.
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
export const leaveVariations = update('study', ({ tree, at }) => {
  const [fork] = trees.variationsTo(tree, at);
  if (fork === undefined) return {};
  const [own] = trees.siblingsOf(tree, fork);
  return { at: tree[own].move === tree[fork].move ? own : trees.parentOf(tree, fork), turn: NEW_TURN };
});

/**
 * Promotes the current variation: it becomes the continuation of its parent line, whose old continuation becomes a
 * variation.
 */
export const promote = undoable((study) => {
  const fork = currentVariation(study);
  return fork === undefined ? {} : moveTo(study, trees.promoted(study, fork));
});

/**
 * Returns the node that the Delete button removes, along with its descendants. In a variation, that is the variation's
 * first node. On the main line, it is the current node. The main line of a game with a result cannot be deleted, so the
 * function then returns `undefined`.
 * @type {(study: Study) => number | undefined}
 */
export const nodeToDelete = (study) =>
  currentVariation(study) ?? (study.result || study.at === trees.START ? undefined : study.at);

export const deleteLine = undoable((study) => {
  const node = nodeToDelete(study);
  return node === undefined ? {} : moveTo(study, trees.without(study.tree, node));
});

/**
 * Sets the rule set of the study, and makes it the player's choice for all views.
 * @type {(variant: Variant) => Action}
 */
export const setRules = (variant) =>
  sequence(
    undoable(() => ({ variant })),
    chooseRules(variant),
  );

/** Opens the position editor at the position on the board. */
export const openEditor = update('study', (study) => ({
  editor: { sfen: sfenAt(study), variant: study.variant, ...NOTHING_SELECTED },
}));

/** Opens the position editor at the position that the user set up last, and did not confirm. */
export const resumeDraft = update('study', ({ draft }) => ({ editor: draft }));

/** @type {(editor: Editor) => Action} */
export const edit = (editor) => undoable(() => ({ editor }));

/** Closes the position editor without confirming its position, which is kept as the study's draft. */
export const closeEditor = undoable((study) => ({ editor: null, draft: draftOf(study) }));

/** @type {(changes: Partial<NonNullable<Study['dialog']>>) => Action} */
export const changeDialog = (changes) =>
  update('study', ({ dialog }) => ({ dialog: dialog && /** @type {Study['dialog']} */ ({ ...dialog, ...changes }) }));

export const openCourse = update('study', { dialog: { name: 'course', part: null } });

export const openComment = update('study', ({ tree, at }) => ({
  dialog: /** @type {CommentDialog} */ ({ name: 'comment', text: tree[at].comment ?? '' }),
}));

/**
 * If the comment dialog is open, saves its text as the comment on the current move. This runs whichever way the dialog
 * closes, so that a typed comment is not lost.
 */
export const keepComment = undoable((study) =>
  study.dialog?.name === 'comment' ? { tree: withComment(study, study.dialog.text) } : {},
);

export const closeDialog = sequence(
  keepComment,
  update('study', ({ editor }) => ({ dialog: null, request: null, editor: editor && { ...editor, filling: null } })),
  update('offered', NO_UPLOAD),
);

/** @type {(request: Request | null) => Action} */
export const request = (request) => update('study', { request });
