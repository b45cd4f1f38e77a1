// A player's progress in the course. It follows from the positions that they have practised, so nothing else is stored.

/** @import { Chapter } from '../engine/commands.js' */
/** @import { Game, Variant } from '../game/notation.js' */
/** @import { Player } from './player.js' */
import { positionAfter, positionOf, readSfen } from '../game/notation.js';
import { isDue, isKnown, isNew, knowledgeOf, practiceKey } from './practice.js';

/** @type {WeakMap<Chapter, number[]>} */
const keysCache = new WeakMap();

/**
 * Returns the keys of the positions that a chapter teaches.
 * @param {Chapter} chapter
 * @param {Variant} variant
 */
function keysOf(chapter, variant) {
  const keys = keysCache.get(chapter) ?? chapter.positions.map(({ sfen }) => practiceKey(variant, readSfen(sfen)));
  keysCache.set(chapter, keys);
  return keys;
}

/**
 * Returns how many positions `chapters` teach, and how many of them the player knows.
 * @param {Chapter[]} chapters
 * @param {Variant} variant
 * @param {Player} player
 */
export function progressIn(chapters, variant, player, knowledge = knowledgeOf(player)) {
  const keys = chapters.flatMap((chapter) => keysOf(chapter, variant));
  return { known: keys.filter((key) => isKnown(knowledge, key)).length, total: keys.length };
}

/**
 * Returns the number of the chapter to practise next, counted from 1. That is the first chapter with a mistake that is
 * due, else the first with a new position, else the first with any mistake.
 * @param {Chapter[]} chapters
 * @param {Variant} variant
 * @param {Player} player
 */
export function nextChapter(chapters, variant, player) {
  const knowledge = knowledgeOf(player);
  /** @type {((key: number) => boolean)[]} */
  const needs = [(key) => isDue(knowledge, key), (key) => isNew(knowledge, key), (key) => knowledge.mistakes.has(key)];
  const indices = needs.map((need) => chapters.findIndex((chapter) => keysOf(chapter, variant).some(need)));
  return (indices.find((index) => index >= 0) ?? 0) + 1;
}

/**
 * Returns the last position of `game` that the course teaches, and the number of its chapter. If there is no such
 * position, returns the first chapter.
 * @param {Chapter[]} chapters
 * @param {Game} game
 * @returns {{ chapter: number, key?: number }}
 */
export function lastLessonIn(chapters, { variant, start, moves }) {
  const numbers = new Map(
    chapters.flatMap((chapter, index) => keysOf(chapter, variant).map((key) => [key, index + 1])),
  );
  let [position, last] = [
    positionOf({ start, moves: [] }),
    /** @type {{ chapter: number, key?: number }} */ ({ chapter: 1 }),
  ];
  for (const move of moves) {
    position = positionAfter(position, move);
    const key = practiceKey(variant, position);
    const chapter = position.turn === 'second' && numbers.get(key);
    if (chapter) last = { chapter, key };
  }
  return last;
}
