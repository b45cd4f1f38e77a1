// The dialog for a new game.

/** @import { Side } from '../game/notation.js' */
/** @import { Match, Play } from '../state/play.js' */
/** @import { Setup } from '../state/settings.js' */
/** @import { Action, World } from '../state/world.js' */
/** @import { Dialog } from '../ui/screen.js' */
import * as engine from '../engine/commands.js';
import { HAND_ANIMALS, other, PERFECT, SIDES } from '../game/notation.js';
import { beginBySetup, bringBack, changeDialog } from '../state/play.js';
import { changing } from '../state/world.js';
import { shelves } from '../storage/keeping.js';
import { checkCard, folded, group, mainButton, note, radioCards, rulesGroup } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon, lionTile, stars, tile } from '../ui/pictures.js';
import { animalName, say, sideName } from '../words.js';
import { earlierGames } from './earlier.js';

/** @typedef {(changes: Partial<Setup>) => Action} Choose */

/** The opponents on offer: each has a star more than the last. */
const STEPS = [
  { level: 0, name: 'page_step_1' },
  { level: 2, name: 'page_step_2' },
  { level: 5, name: 'page_step_3' },
  { level: 10, name: 'page_step_4' },
  { level: PERFECT, name: 'page_step_5' },
];

/** @param {number} level */
export const starsOf = (level) => STEPS.filter((step) => step.level <= level).length;

/** @param {Match} match */
const opponentName = ({ twoPeople, level }) => (twoPeople ? say('page_two_people') : say('page_computer', { level }));

/**
 * @param {World} world
 * @param {NonNullable<Play['dialog']>} dialog
 * @returns {Dialog}
 */
export function setupDialog({ play, settings }, { setup, isMoreOpen, isEarlierOpen }) {
  /** @type {Choose} */
  const choose = (changes) => changeDialog({ setup: { ...setup, ...changes } });
  const giver = setup.givesHandicap ? setup.side : other(setup.side);
  const start = setup.handicap.length > 0 ? engine.handicap(setup.variant, giver, setup.handicap)?.sfen : 'startpos';
  const earlier = shelves.play.others(play).map(({ savedAt, state: { match } }) => ({
    game: match.game,
    players: opponentName(match),
    savedAt,
    act: bringBack(match),
  }));
  const more = () => [
    levelSlider(setup, choose),
    rulesGroup(setup.variant, (variant) => choose({ variant })),
    group(say('page_handicap'), handicapCards(setup, choose)),
    note(say('page_handicap_note')),
    h(
      'div',
      { class: 'cards' },
      checkCard([say('page_gives_handicap')], setup.givesHandicap, (givesHandicap) => choose({ givesHandicap })),
      checkCard([say('page_coordinates')], settings.coordinates, (coordinates) =>
        changing('settings', { coordinates }),
      ),
    ),
  ];
  return {
    title: say('page_new_game'),
    content: [
      group(say('page_opponent'), opponentCards(setup, choose), true),
      group(say('page_side'), sideCards(setup, choose)),
      folded(say('page_more'), isMoreOpen, (isMoreOpen) => changeDialog({ isMoreOpen }), more),
      earlierGames(earlier, isEarlierOpen, (isEarlierOpen) => changeDialog({ isEarlierOpen })),
    ],
    actions: [mainButton('play', say('page_start'), !!start && beginBySetup(setup, start))],
    close: changing('play', { dialog: null }),
  };
}

/**
 * @param {Setup} setup
 * @param {Choose} choose
 */
function opponentCards({ level, twoPeople }, choose) {
  /** @param {(typeof STEPS)[number] | undefined} step none for two people */
  const face = (step) =>
    step ? [icon('computer'), stars(starsOf(step.level)), say(step.name)] : [icon('people'), say('page_two_people')];
  const chosen = twoPeople ? undefined : STEPS[starsOf(level) - 1];
  return radioCards('opponent', [...STEPS, undefined], face, chosen, (step) =>
    choose({ level: step?.level ?? level, twoPeople: !step }),
  );
}

/**
 * @param {Setup} setup
 * @param {Choose} choose
 */
function sideCards(setup, choose) {
  // Whoever gives a handicap moves first.
  /** @param {Side} side */
  const order = (side) => setup.handicap.length === 0 && say(side === 'first' ? 'page_be_first' : 'page_be_second');
  /** @param {Side} side */
  const face = (side) => [lionTile(side), h('span', {}, `${sideName(side)} `, order(side))];
  return radioCards('side', SIDES, face, setup.side, (side) => choose({ side }));
}

/**
 * @param {Setup} setup
 * @param {Choose} choose
 */
function levelSlider({ level }, choose) {
  /** @param {HTMLInputElement} range */
  const input = (range) => choose({ level: range.valueAsNumber, twoPeople: false });
  const range = h('input', { type: 'range', min: 0, max: PERFECT, value: String(level), on: { input } });
  return h('label', { class: 'entry' }, say('page_level', { level }), range);
}

/**
 * @param {Setup} setup
 * @param {Choose} choose
 */
const handicapCards = ({ handicap }, choose) =>
  HAND_ANIMALS.map((animal) => {
    /** @param {boolean} isOut */
    const change = (isOut) =>
      choose({ handicap: HAND_ANIMALS.filter((kind) => (kind === animal ? isOut : handicap.includes(kind))) });
    return checkCard(
      [tile({ side: 'second', animal }), animalName(animal)],
      handicap.includes(animal),
      change,
      'struck',
    );
  });
