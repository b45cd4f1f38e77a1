// Practising a study: the person plays one side, and the computer plays the other side's moves from the tree.
//
// A *question* is a node of the tree at which the person is to move. What the player knows is stored by position, so it
// carries over between transpositions, mirror images and studies. A missed question becomes one of the player's
// mistakes, and `mistakes.js` decides when it comes back.

/** @import { Game, Position, Side, Variant } from '../game/notation.js' */
/** @import { GameRecord } from '../game/record.js' */
/** @import { Mistake, Player } from './player.js' */
import { isMove, positionKey, positionOf, SIDES } from '../game/notation.js';
import { positionsIn } from '../game/record.js';
import { checksum, isBoolean, isCount, listOf, oneOf, orNull, shape } from '../game/shape.js';
import { childrenIn } from '../game/tree.js';

/**
 * @typedef {object} Practice
 * @property {Side} side the side that the person plays
 * @property {number} from the node at which the practice began. Only the moves after it are practised.
 * @property {number[]} passed the questions that need not be asked in this run, because they are answered or known
 * @property {(typeof STEPS)[number]} step `find` waits for a move, and `attempt` judges it. `other` follows a move that
 *   keeps the result but is not the study's, and `shown` follows a request for the answer.
 * @property {string | null} move the move that the person has made, unless the study's current node has that move
 * @property {number} beat after a wrong move, how many moves have been shown of the line that punishes it
 * @property {boolean} isGraded whether the answer to the current question has been recorded in the player's progress
 */

const STEPS = /** @type {const} */ (['find', 'attempt', 'retry', 'other', 'shown', 'right', 'done']);

export const isPractice = shape({
  side: oneOf(SIDES),
  from: isCount,
  passed: listOf(isCount),
  step: oneOf(STEPS),
  move: orNull(isMove),
  beat: isCount,
  isGraded: isBoolean,
});

/**
 * Returns the number by which a player's progress refers to a position under a rule set.
 * @type {(variant: Variant, position: Position) => number}
 */
export const practiceKey = (variant, position) => checksum([variant, positionKey(position)]);

/** @type {WeakMap<Game, number>} */
const gameKeys = new WeakMap();

/** @param {Game} game */
function keyAfter(game) {
  const key = gameKeys.get(game) ?? practiceKey(game.variant, positionOf(game));
  gameKeys.set(game, key);
  return key;
}

/**
 * What a player knows: the keys of the positions that they have learnt, and their mistakes by the same keys. `posed`
 * is the player's count of questions, which says which mistakes are due.
 * @typedef {{ learnt: Set<number>, mistakes: Map<number, Mistake>, posed: number }} Knowledge
 */

/** @type {(player: Player) => Knowledge} */
export const knowledgeOf = ({ learnt, mistakes, posed }) => ({
  posed,
  learnt: new Set(learnt),
  mistakes: new Map(mistakes.map((mistake) => [keyAfter(mistake.game), mistake])),
});

/**
 * Returns whether a position counts as known: its move was found, and it has no repetitions left.
 * @type {(knowledge: Knowledge, key: number) => boolean}
 */
export const isKnown = ({ learnt, mistakes }, key) => learnt.has(key) && !mistakes.has(key);

/**
 * Returns whether a position is neither learnt nor waiting for a repetition.
 * @type {(knowledge: Knowledge, key: number) => boolean}
 */
export const isNew = ({ learnt, mistakes }, key) => !learnt.has(key) && !mistakes.has(key);

/**
 * Returns whether a position was missed, and is due to be asked again.
 * @type {(knowledge: Knowledge, key: number) => boolean}
 */
export const isDue = ({ mistakes, posed }, key) => (mistakes.get(key)?.due ?? Infinity) <= posed;

/**
 * Returns the questions of a practice, with each line's questions before those of the next line. A question needs a
 * move in the tree. The exception is the position in which the practice began, so that any position can be posed.
 * @param {GameRecord} study
 * @param {Pick<Practice, 'side' | 'from'>} practice
 * @returns {{ node: number, key: number }[]}
 */
export function questionsOf(study, { side, from }) {
  const [children, positions] = [childrenIn(study.tree), positionsIn(study)];
  const questions = [];
  for (const stack = [from]; stack.length > 0;) {
    const node = stack.pop() ?? from;
    if (positions[node].turn === side && (node === from || children[node].length > 0)) {
      questions.push({ node, key: practiceKey(study.variant, positions[node]) });
    }
    stack.push(...children[node].toReversed());
  }
  return questions;
}
