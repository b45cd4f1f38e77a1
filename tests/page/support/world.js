// Helpers for testing actions. The page keeps all its state in one object, the world. An action is a function that
// takes the world, and returns the parts of it that change.
import assert from 'node:assert/strict';
import { newGame } from '../../../src/web/page/game/notation.js';
import { INITIAL_LESSONS, isLessons } from '../../../src/web/page/state/lessons.js';
import { INITIAL_PAGE, isPage } from '../../../src/web/page/state/page.js';
import { INITIAL_PLAY, isPlay } from '../../../src/web/page/state/play.js';
import { isPlayer, newPlayer } from '../../../src/web/page/state/player.js';
import { INITIAL_PUZZLES, isPuzzles } from '../../../src/web/page/state/puzzles.js';
import { INITIAL_SETTINGS, isSettings } from '../../../src/web/page/state/settings.js';
import {
  INITIAL_STUDY,
  INITIAL_UNDO,
  isStudy,
  isStudyUndo,
  isUpload,
  NO_UPLOAD,
} from '../../../src/web/page/state/study.js';

/**
 * For each stored part of the world: its value on a first visit, and the check that it must pass to be loaded again.
 */
const PARTS = {
  page: [INITIAL_PAGE, isPage],
  settings: [INITIAL_SETTINGS, isSettings],
  player: [newPlayer('sun'), isPlayer],
  lessons: [INITIAL_LESSONS, isLessons],
  play: [INITIAL_PLAY, isPlay],
  puzzles: [INITIAL_PUZZLES, isPuzzles],
  study: [INITIAL_STUDY, isStudy],
  undo: [INITIAL_UNDO, isStudyUndo],
  offered: [NO_UPLOAD, isUpload],
  file: [NO_UPLOAD, isUpload],
};

/** Returns the world of a first visit with some fields replaced, for example `newWorld({ player: { rung: 3 } })`. */
export function newWorld(fields = {}) {
  const parts = Object.entries(PARTS).map(([part, [initial]]) => [part, { ...initial, ...fields[part] }]);
  return {
    view: 'play',
    notices: [],
    pendingBackup: null,
    saved: { players: [], games: [], studies: [] },
    ...Object.fromEntries(parts),
  };
}

/** Returns a game from the start position under the Polish rules. */
export const gameOf = (...moves) => ({ ...newGame('zlapmylwa'), moves });

export function deepFreeze(value) {
  if (typeof value === 'object' && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** The time that an action receives. It differs for each action, because actions use it as an id. */
let now = 1000;

/**
 * Applies the actions in order, and returns the new world. Fails if an action modifies its input, or produces a state
 * that the page would reject as damaged after a reload.
 */
export function act(world, ...actions) {
  for (const action of actions) {
    const changes = action(deepFreeze(world), now++);
    for (const part of Object.keys(changes).filter((part) => part in PARTS)) {
      const json = JSON.stringify(changes[part]);
      assert.ok(PARTS[part][1](JSON.parse(json)), `${part} is invalid: ${json}`);
    }
    world = { ...world, ...changes };
  }
  return world;
}
