// The pictures of the pieces ("tiles") and the icons. They have no text alternative, so the element that contains a
// picture must provide the label for screen readers.

/** @import { Animal, Side } from '../game/notation.js' */
import { ANIMALS, SIDES } from '../game/notation.js';
import { readFile } from '../host.js';
import { h } from './dom.js';

const STAR = 'M12 2.5l2.9 6.2 6.6.8-4.9 4.6 1.3 6.7-5.9-3.3-5.9 3.3 1.3-6.7L2.5 9.5l6.6-.8z';
/** The SVG path of each icon, in a 24 by 24 view box. */
const ICONS = {
  play: 'M7 4l13 8-13 8z',
  puzzle: 'M4 8h4.5a2.8 2.8 0 1 1 4 0H17v4.5a2.8 2.8 0 1 1 0 4V21H4v-4.5a2.5 2.5 0 1 0 0-4z',
  study: 'M10 3a7 7 0 1 0 0 14a7 7 0 0 0 0-14zM15 15l6 6',
  help: 'M8 8.5a4 4 0 1 1 6.5 3.1C13 12.7 12 13.3 12 15.5M12 20v.1',
  sound: 'M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4 6 0 12',
  silence: 'M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6',
  plus: 'M12 4v16M4 12h16',
  undo: 'M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4',
  again: 'M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5',
  hint: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4',
  coach: 'M1.5 9L12 4l10.5 5L12 14zM6 11.5V17q6 4 12 0v-5.5M22.5 9v6',
  eye: 'M2 12q10-13 20 0q-10 13-20 0zM12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6z',
  next: 'M4 12h16M13 5l7 7-7 7',
  back: 'M15 4l-8 8 8 8',
  forward: 'M9 4l8 8-8 8',
  start: 'M18 5l-7 7 7 7M6 5v14',
  end: 'M6 5l7 7-7 7M18 5v14',
  flip: 'M7 20V4M3 8l4-4 4 4M17 4v16M13 16l4 4 4-4',
  open: 'M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z',
  save: 'M12 3v12M7 10l5 5 5-5M4 17v4h16v-4',
  link: 'M10 14l4-4M8 11l-3 3a3.5 3.5 0 0 0 5 5l3-3M16 13l3-3a3.5 3.5 0 0 0-5-5l-3 3',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6',
  yes: 'M4 13l5 6L20 5',
  no: 'M5 5l14 14M19 5L5 19',
  warning: 'M12 3l10 18H2zM12 10v5M12 18v.1',
  star: STAR,
  'no-star': STAR,
  crown: 'M4 19L2 7l6 5 4-8 4 8 6-5-2 12z',
  flag: 'M5 22V3M5 4h15l-4 4.5 4 4.5H5z',
  'no-flag': 'M5 22V3M5 4h15l-4 4.5 4 4.5H5zM2 20L22 1',
  net: 'M3 22V11a9 9 0 0 1 18 0v11zM9 2.6V22M15 2.6V22',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
  equal: 'M5 9h14M5 15h14',
  person: 'M12 2.5a9.5 9.5 0 1 0 0 19a9.5 9.5 0 0 0 0-19zM8.5 9.5v.5M15.5 9.5v.5M8 14.5q4 4 8 0',
  people: 'M7 5a3 3 0 1 0 0 6a3 3 0 0 0 0-6zM17 5a3 3 0 1 0 0 6a3 3 0 0 0 0-6zM2 20a5 6 0 0 1 10 0a5 6 0 0 1 10 0',
  history: 'M4 4v5h5M4 9a8.5 8.5 0 1 1-.3 5M12 8v5l3 2',
  comment: 'M3 4h18v12H11l-5 5v-5H3z',
  up: 'M12 20V4M5 11l7-7 7 7',
  sprout: 'M12 22V11M12 14C6 14 3 11 3 6c6 0 9 3 9 8zM12 11c0-5 3-8 9-8 0 5-3 8-9 8z',
  cup: 'M7 3h10v7a5 5 0 0 1-10 0zM7 5H3q0 6 4 6M17 5h4q0 6-4 6M12 15v6M8 21h8',
  shield: 'M12 2l9 3q0 12-9 17Q3 17 3 5z',
  hand: 'M9 14V4a2 2 0 0 1 4 0v6l6 1.5q2 .5 1.7 3L19.5 22H10l-6-7q1.5-2.5 5-1z',
  map: 'M3 3h7v7H3zM14 3h7v7h-7zM3 14h7v7H3zM14 14h7v7h-7z',
  sun: 'M12 7a5 5 0 1 0 0 10a5 5 0 0 0 0-10zM12 1v3M12 20v3M1 12h3M20 12h3M4 4l2 2M18 18l2 2M4 20l2-2M18 6l2-2',
  moon: 'M10 2a10 10 0 1 0 12 12A9 9 0 0 1 10 2z',
  flower: 'M5 3l3.5 3L12 2l3.5 4L19 3v5a7 7 0 0 1-14 0zM12 15v8M12 21l5-3',
  fish: 'M2 12q7-10 15-2l5-4v12l-5-4q-8 8-15-2zM7 11v.1',
  heart: 'M12 21C-4 10 7-2 12 7c5-9 16 3 0 14z',
  boat: 'M2 16h20l-4 5H6zM11 16V2l8 11h-8z',
  tree: 'M12 2l6 8h-3l5 8H4l5-8H6zM12 18v5',
  cloud: 'M6 19a4.5 4.5 0 0 1 0-9a6 6 0 0 1 11.5-1a5 5 0 0 1-.5 10z',
  apple: 'M12 8C4 3 0 13 7 21q2 1.5 5 0q3 1.5 5 0c7-8 3-18-5-13zM12 8q0-4 3-6',
  house: 'M2 12L12 3l10 9h-3v9H5v-9zM10 21v-6h4v6',
  car: 'M2 17v-5l3-1 3-5h8l3 5 3 1v5zM7 15a2.5 2.5 0 1 1 0 5a2.5 2.5 0 0 1 0-5zM17 15a2.5 2.5 0 1 1 0 5a2.5 2.5 0 0 1 0-5zM5 11h14',
  umbrella: 'M2 13a10 10 0 0 1 20 0zM12 13v8H9',
  globe: 'M12 2.5a9.5 9.5 0 1 0 0 19a9.5 9.5 0 0 0 0-19zM12 2.5q-8 9.5 0 19q8-9.5 0-19zM3 12h18',
  print: 'M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z',
  practise: 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zM12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8zM12 12v.1',
  computer: 'M4 8h16v13H4zM12 8V4M12 3v.1M9 12.5v1M15 12.5v1M9 17.5h6M1.5 13v3M22.5 13v3',
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  h('svg', { class: `icon icon-${name}`, viewBox: '0 0 24 24', 'aria-hidden': 'true' }, h('path', { d: ICONS[name] }));

/**
 * Returns a row of `max` stars, of which the first `count` are filled and the rest are pale.
 * @type {(count: number, max?: number) => import('./dom.js').Tag}
 */
export const stars = (count, max = count) =>
  h('span', { class: 'stars' }, ...Array.from({ length: max }, (_, index) => icon(index < count ? 'star' : 'no-star')));

/** @param {string} svg the text of an SVG file */
export const svgUrl = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/**
 * The picture of each piece as a `data:` URL, by file name.
 * @type {Record<string, string>}
 */
const tileUrls = {};

/** Loads the pictures of all pieces, so that the page can draw any piece at once, even when the server is down. */
export async function loadTiles() {
  const names = SIDES.flatMap((side) => ANIMALS.map((animal) => `${side}-${animal}.svg`));
  const texts = await Promise.all(names.map(readFile));
  names.forEach((name, index) => (tileUrls[name] = svgUrl(texts[index])));
}

/** @param {{ side: Side, animal: Animal }} piece */
export const tileFile = ({ side, animal }) => tileUrls[`${side}-${animal}.svg`];

/** @param {{ side: Side, animal: Animal }} piece */
export const tile = (piece) =>
  h('img', {
    key: piece.side + piece.animal,
    class: `tile ${piece.side}`,
    src: tileFile(piece),
    alt: '',
    draggable: 'false',
  });

/** @param {Side} side */
export const lionTile = (side) => tile({ side, animal: 'lion' });
