// The "New game" dialog, and the names and pictures of the opponents.

/** @import { Side } from '../../game/notation.js' */
/** @import { Opponent } from '../../state/opponents.js' */
/** @import { Match, Play } from '../../state/play.js' */
/** @import { Setup } from '../../state/player.js' */
/** @import { Saved } from '../../state/saved.js' */
/** @import { Child } from '../../ui/dom.js' */
/** @import { Action, World } from '../../state/world.js' */
/** @import { Dialog } from '../../ui/screen.js' */
/** @import { Earlier } from '../shared/earlier-games.js' */
import { chooseRules } from '../../actions/page.js';
import { beginBySetup, restore, changeDialog, effectiveSetup } from '../../actions/play.js';
import { openCourse } from '../../actions/study.js';
import * as engine from '../../engine/commands.js';
import { HAND_ANIMALS, other, PERFECT, SIDES } from '../../game/notation.js';
import { STEP_COUNT, stepOf, WEAKEST } from '../../state/opponents.js';
import { opponentFor, supersedesMatch } from '../../state/play.js';
import { earlierThan } from '../../state/saved.js';
import { sequence, showView, update } from '../../state/world.js';
import {
  button,
  checkCard,
  collapsible,
  group,
  mainButton,
  note,
  radioCards,
  row,
  rulesGroup,
} from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, lionTile, stars, tile } from '../../ui/pictures.js';
import { animalName, sideName, t } from '../../words.js';
import { earlierGames } from '../shared/earlier-games.js';
import { winnerOf } from '../shared/game-display.js';
import { coordinatesCard } from '../shared/settings-dialog.js';

/** @typedef {(changes: Partial<Setup>) => Action} Choose */

/** The opponents of fixed strength that the dialog offers, shown with one to five stars. */
const FIXED = [
  { strength: 0, name: 'page_step_1' },
  { strength: 2, name: 'page_step_2' },
  { strength: 5, name: 'page_step_3' },
  { strength: 10, name: 'page_step_4' },
  { strength: PERFECT, name: 'page_step_5' },
];

/** @param {number} strength */
const starsOf = (strength) => Math.max(FIXED.filter((card) => card.strength <= strength).length, 1);

/** @param {number} strength */
const strengthName = (strength) =>
  strength < 0
    ? t(['page_mercy_1', 'page_mercy_2', 'page_mercy_3'][-strength - 1])
    : t('page_computer', { level: strength });

/** @param {Opponent} opponent */
export function opponentName({ kind, strength }) {
  if (kind === 'growing') return t('page_growing_at', { step: stepOf(strength), steps: STEP_COUNT });
  return kind === 'fixed' ? strengthName(strength) : t(kind === 'people' ? 'page_two_people' : 'page_challenge');
}

/** @type {(opponent: Opponent) => Child[]} */
export function opponentPicture({ kind, strength }) {
  if (kind === 'growing')
    return [icon('computer'), h('b', { class: 'growth' }, icon('sprout'), String(stepOf(strength)))];
  return kind === 'fixed' ? [icon('computer'), stars(starsOf(strength))] : [icon(kind === 'people' ? 'people' : 'cup')];
}

/**
 * @param {World} world
 * @param {NonNullable<Play['dialog']>} dialog
 * @returns {Dialog}
 */
export function setupDialog({ play, player, settings, saved }, { setup, isMoreOpen, isEarlierOpen }) {
  /** @type {Choose} */
  const choose = (changes) => changeDialog({ setup: { ...setup, ...changes } });
  const giver = setup.givesHandicap ? setup.side : other(setup.side);
  const { handicap } = effectiveSetup(setup);
  const start = handicap.length > 0 ? engine.handicap(setup.variant, giver, handicap)?.sfen : 'startpos';
  const isChallenge = setup.opponent.kind === 'challenge';
  const earlier = earlierThan(saved.games, play.match, supersedesMatch);
  const close = update('play', { dialog: null });
  const toCourse = sequence(close, chooseRules(setup.variant), openCourse, showView('study'));
  const more = () => [
    levelSlider(opponentFor(setup.opponent, player).strength, choose),
    rulesGroup(setup.variant, (variant) => choose({ variant })),
    !isChallenge && group(t('page_handicap'), handicapCards(setup, choose)),
    !isChallenge && note(t('page_handicap_note')),
    h(
      'div',
      { class: 'cards' },
      !isChallenge &&
        checkCard([t('page_gives_handicap')], setup.givesHandicap, (givesHandicap) => choose({ givesHandicap })),
      coordinatesCard(settings),
    ),
  ];
  return {
    title: t('page_new_game'),
    content: [
      group(t('page_opponent'), opponentCards(setup, player.growth.strength, choose), true),
      isChallenge ? note(t('page_challenge_note')) : group(t('page_side'), sideCards(setup, choose)),
      isChallenge && row(button('practise', t('page_course'), toCourse)),
      collapsible(t('page_more'), isMoreOpen, (isMoreOpen) => changeDialog({ isMoreOpen }), more),
      earlierGames(earlier, describeEarlier, isEarlierOpen, (isEarlierOpen) => changeDialog({ isEarlierOpen })),
    ],
    actions: [mainButton('play', t('page_start'), !!start && beginBySetup(setup, start))],
    close,
  };
}

/** @type {(saved: Saved<Match>) => Earlier} */
const describeEarlier = ({ savedAt, state: match }) => ({
  game: match.game,
  players: opponentName(match.opponent),
  resultText(result) {
    const winner = winnerOf({ result });
    if (!winner) return t('page_drawn');
    if (match.opponent.kind === 'people') return t('page_won_by', { side: sideName(winner) });
    return t(winner === match.side ? 'page_won_by_you' : 'page_won_by_computer');
  },
  time: match.playedAt || savedAt,
  act: restore(match),
});

/**
 * @param {Setup} setup
 * @param {number} adaptiveStrength the current strength of the adaptive opponent
 * @param {Choose} choose
 */
function opponentCards({ opponent }, adaptiveStrength, choose) {
  /** @type {(Opponent & { name: string })[]} */
  const cards = [
    { kind: 'growing', strength: adaptiveStrength, name: 'page_growing' },
    ...FIXED.map((card) => ({ ...card, kind: /** @type {const} */ ('fixed') })),
    { kind: 'challenge', strength: PERFECT, name: 'page_challenge' },
    { kind: 'people', strength: opponent.strength, name: 'page_two_people' },
  ];
  const chosen =
    opponent.kind === 'fixed' ? cards[starsOf(opponent.strength)] : cards.find(({ kind }) => kind === opponent.kind);
  return radioCards(
    'opponent',
    cards,
    (card) => [...opponentPicture(card), t(card.name)],
    chosen ?? cards[0],
    ({ kind, strength }) => choose({ opponent: { kind, strength } }),
  );
}

/**
 * @param {Setup} setup
 * @param {Choose} choose
 */
function sideCards(setup, choose) {
  // Each side's card says whether that side moves first or second. This text is left out in a handicap game, because
  // there the side that lacks pieces always moves first.
  /** @param {Side} side */
  const order = (side) => setup.handicap.length === 0 && t(side === 'first' ? 'page_be_first' : 'page_be_second');
  /** @param {Side} side */
  const face = (side) => [lionTile(side), h('span', {}, `${sideName(side)} `, order(side))];
  return radioCards('side', SIDES, face, setup.side, (side) => choose({ side }));
}

/**
 * @param {number} strength
 * @param {Choose} choose
 */
function levelSlider(strength, choose) {
  /** @param {HTMLInputElement} range */
  const input = (range) => choose({ opponent: { kind: 'fixed', strength: range.valueAsNumber } });
  const range = h('input', { type: 'range', min: WEAKEST, max: PERFECT, value: String(strength), on: { input } });
  return h('label', { class: 'entry' }, t('page_level', { opponent: strengthName(strength) }), range);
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
