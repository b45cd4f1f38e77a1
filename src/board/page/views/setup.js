// The dialog for a new game.

/** @import { Side } from '../game/notation.js' */
import { button, checkCard, group, openDialog, radioCards, rulesGroup } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { PERFECT } from '../engine/commands.js';
import { HAND_ANIMALS, SIDES } from '../game/notation.js';
import { icon, stars, tile } from '../ui/pictures.js';
import { settings } from '../state/settings.js';
import { animalName, say, sideName } from '../ui/words.js';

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

/**
 * @param {() => void} start begins a game by the settings
 * @param {() => void} redraw shows the current game by them
 */
export function openSetup(start, redraw) {
  const draft = { ...settings.value };
  const { cards, slider } = opponentControls(draft);
  /** @param {Side} side */
  const sideFace = (side) => [
    tile({ side, animal: 'lion' }),
    html(
      'span',
      {},
      sideName(side),
      html('span', { class: 'order' }, ` ${say(side === 'first' ? 'page_be_first' : 'page_be_second')}`),
    ),
  ];
  const handicapCards = HAND_ANIMALS.map((animal) =>
    checkCard([tile({ side: 'second', animal }), animalName(animal)], draft.handicap.includes(animal), (isOut) => {
      draft.handicap = HAND_ANIMALS.filter((kind) => (kind === animal ? isOut : draft.handicap.includes(kind)));
    }),
  );
  handicapCards.forEach((card) => card.classList.add('struck'));
  /** @param {boolean} coordinates */
  const showCoordinates = (coordinates) => {
    draft.coordinates = coordinates;
    settings.update({ coordinates });
    redraw();
  };
  const more = html(
    'details',
    { open: draft.handicap.length > 0 },
    html('summary', {}, say('page_more')),
    slider,
    rulesGroup(draft.variant, (variant) => (draft.variant = variant)),
    group(say('page_handicap'), ...handicapCards),
    html('p', { class: 'note' }, say('page_handicap_note')),
    html(
      'div',
      { class: 'cards' },
      checkCard([say('page_gives_handicap')], draft.givesHandicap, (gives) => (draft.givesHandicap = gives)),
      checkCard([say('page_coordinates')], draft.coordinates, showCoordinates),
    ),
  );
  const begin = () => {
    dialog.close();
    settings.update(draft);
    start();
  };
  const opponents = group(say('page_opponent'), ...cards);
  opponents.classList.add('thirds');
  const sides = group(say('page_side'), ...radioCards(SIDES, sideFace, draft.side, (side) => (draft.side = side)));
  const dialog = openDialog(
    say('page_new_game'),
    [opponents, sides, more],
    button('play', say('page_start'), begin, true),
  );
}

/**
 * The few steps and the slider of all levels, each of which follows the other.
 * @param {{ level: number, twoPeople: boolean }} draft
 */
function opponentControls(draft) {
  const choices = [...STEPS, undefined];
  const chosen = () => (draft.twoPeople ? undefined : STEPS[starsOf(draft.level) - 1]);
  const caption = html('span');
  const range = html('input', { type: 'range', min: 0, max: PERFECT, input: () => choose(range.valueAsNumber) });
  /** @param {number | undefined} level none for two people */
  const choose = (level) => {
    Object.assign(draft, { level: level ?? draft.level, twoPeople: level === undefined });
    range.valueAsNumber = draft.level;
    fill(caption, say('page_level', { level: draft.level }));
    cards[choices.indexOf(chosen())].getElementsByTagName('input')[0].checked = true;
  };
  /** @param {(typeof choices)[number]} step */
  const face = (step) =>
    step ? [icon('computer'), stars(starsOf(step.level)), say(step.name)] : [icon('people'), say('page_two_people')];
  const cards = radioCards(choices, face, chosen(), (step) => choose(step?.level));
  choose(draft.twoPeople ? undefined : draft.level);
  return { cards, slider: html('label', { class: 'entry' }, caption, range) };
}
