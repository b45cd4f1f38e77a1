// The page in a frame of an article: one study or puzzle, with a few buttons and a link to the whole page.

/** @import { Side } from '../game/notation.js' */
/** @import { World } from '../state/world.js' */
/** @import { Screen, Seat, Tool } from '../ui/screen.js' */
import { pose } from '../actions/puzzles.js';
import { other } from '../game/notation.js';
import { update } from '../state/world.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/pictures.js';
import { sideName, t } from '../words.js';
import { puzzlesScreen } from './puzzles/screen.js';
import { playerName } from './study/panel.js';
import { studyScreen } from './study/screen.js';

/** The notices with which Study and Puzzles reject a link. */
const BAD_LINK_NOTICES = ['page_bad_link', 'page_bad_puzzle_link'];
/** The icons of the buttons that an embedded board keeps from the whole page. */
const KEPT_TOOLS = ['start', 'back', 'forward', 'end', 'hint', 'eye'];

/**
 * Returns the screen of the Study or Puzzles view, without everything that leads away from the linked game.
 * @param {World} world
 * @returns {Screen}
 */
export function embeddedScreen(world) {
  // After a bad link, the whole page shows another study or puzzle. In an article that would mislead the reader.
  if (world.notices.some(({ id }) => BAD_LINK_NOTICES.includes(id))) return badLinkScreen(world);
  const isStudy = world.view === 'study';
  const { board, message, tools, ...screen } = isStudy ? studyScreen(world) : puzzlesScreen(world);
  // The visitor's own seat opens the dialog of the players, so a plain seat replaces it.
  const seat = (/** @type {Side} */ side) => (board.seats[side].act ? plainSeat(world, side) : board.seats[side]);
  const { puzzle } = world.puzzles;
  /** @type {Tool} */
  const lastTool = isStudy
    ? { icon: 'flip', label: t('page_flip_short'), act: update('study', { bottom: other(board.bottom) }) }
    : { icon: 'again', label: t('page_try_again'), act: puzzle !== null && pose(puzzle) };
  return {
    ...screen,
    // An article refers to squares by name.
    board: { ...board, seats: { first: seat('first'), second: seat('second') }, coordinates: true },
    // A puzzle's only remark is about the player's progress, which an embedded board does not keep.
    message: isStudy ? message : message && { ...message, remarks: [] },
    tools: [...tools.filter((tool) => KEPT_TOOLS.includes(tool.icon)), lastTool],
    chart: undefined,
    panel: [],
  };
}

/** @type {(world: World, side: Side) => Seat} */
const plainSeat = ({ study }, side) => ({
  picture: [icon('person'), h('b', {}, sideName(side))],
  name: playerName(study, side),
});

/** @type {(world: World) => Screen} */
const badLinkScreen = (world) => ({
  board: {
    position: { turn: 'first', pieces: new Map() },
    bottom: 'first',
    seats: { first: plainSeat(world, 'first'), second: plainSeat(world, 'second') },
    coordinates: false,
  },
  rules: world.study.variant,
  message: { text: t('page_bad_embedded_link'), mood: 'bad' },
  tools: [],
});

/**
 * Returns the notices to show above an embedded board. A bad link is left out, because the board's message reports it.
 * @param {World} world
 */
export const embeddedNotices = ({ notices }) => notices.filter(({ id }) => !BAD_LINK_NOTICES.includes(id));

/**
 * Returns the header of an embedded board: a link that opens the whole page in a new tab.
 * @param {string} address the part of the link from its `#`
 */
export const embeddedHeader = (address) =>
  h(
    'header',
    {},
    h('h1', { class: 'unseen' }, t('page_title')),
    h('a', { href: address, target: '_blank', rel: 'noopener' }, icon('link'), t('page_open_whole')),
  );
