// Draws a `Screen` into the DOM: the board, the message, the row of buttons, the side panel and any dialog.

/** @import { Child } from './dom.js' */
/** @import { Message, Screen, Tool } from './screen.js' */
import { moveName } from '../move-names.js';
import { readingLength, rulesName, sideName } from '../words.js';
import { boardTag, newMove } from './board.js';
import { dialogTag } from './controls.js';
import { h, patch } from './dom.js';
import { keepingFocus } from './focus.js';
import { listen } from './gestures.js';
import { icon } from './pictures.js';
import { playTones, speak } from './sound.js';

const PICTURES = /** @type {const} */ ({ plain: 'coach', good: 'star', bad: 'warning', hint: 'hint' });
/** A message with more letters than this is shown in a smaller font. */
const SHORT_MESSAGE = 100;

/**
 * The screen that was drawn last.
 * @type {Screen | undefined}
 */
let shown;
/** A description of the latest move, for screen readers only. */
let narration = '';

/**
 * Updates the DOM to show `screen`, and plays the animation and the sounds for a new move or message.
 * @param {Screen} screen
 * @param {Child[]} above the elements at the top of the page: the header and the notices
 */
export function draw(screen, above) {
  const { board, message } = screen;
  const moved = shown && newMove(shown.board, board);
  const before = shown?.board.position;
  if (moved && before) narration = `${sideName(before.turn)}: ${moveName(before, moved.move)}`;

  document.body.dataset.bottom = board.bottom;
  listen(board.listener);
  const { dialog } = screen;
  const printout = dialog?.printout && h('div', { class: 'printout' }, ...dialog.printout);
  keepingFocus(() => patch(document.body, [...above, mainTag(screen), dialog && dialogTag(dialog), printout]));
  if (screen.subject !== shown?.subject)
    document.querySelectorAll('.desk, .panel').forEach((part) => part.scrollTo(0, 0));
  keepInView();

  moved?.slide();
  if (moved) playTones(moved.isCapture ? 'capture' : 'move');
  if (message && message.text !== shown?.message?.text) announce(message);
  shown = screen;
}

/** @param {Screen} screen */
const mainTag = ({ board, rules, caption, chart, moves, message, tools, panel = [] }) =>
  h(
    'main',
    {},
    h('div', { class: 'room' }, boardTag(board)),
    h(
      'div',
      { class: 'desk' },
      chart,
      h('p', { class: 'captions' }, caption && h('b', {}, caption), h('span', { class: rules }, rulesName(rules))),
      messageTag(message),
      h('div', { class: 'tools' }, ...tools.map(toolTag)),
      moves,
      h('div', { class: 'panel' }, ...panel),
    ),
    h('p', { class: 'unseen', 'aria-live': 'polite' }, narration),
  );

/** @param {Message | undefined} message */
function messageTag(message) {
  const { text = '', mood = 'plain', picture = icon(PICTURES[mood]), remarks = [] } = message ?? {};
  const isLong = readingLength(text) > SHORT_MESSAGE;
  return h(
    'div',
    { class: 'message', role: 'status', tabindex: 0, 'data-mood': mood, 'data-long': isLong },
    message && h('span', { class: 'picture' }, picture),
    message && h('div', {}, h('p', {}, text), ...remarks),
  );
}

/** @param {Tool} tool */
const toolTag = ({ act, label, isMain, isOn, repeats, ...tool }) =>
  h(
    'button',
    {
      class: isMain ? 'tool main' : 'tool',
      'aria-disabled': !act && 'true',
      'aria-pressed': isOn?.toString(),
      'data-repeats': repeats,
      act,
    },
    icon(tool.icon),
    h('span', {}, label),
  );

/** @param {Message} message */
function announce({ text, mood }) {
  if (mood === 'good' || mood === 'bad') playTones(mood);
  speak(text);
}

/** @type {Element | null} */
let lastCurrent = null;

/** When the current move has changed, scrolls the move list to show it. */
function keepInView() {
  const current = document.querySelector('.move-list [aria-current]');
  const list = current?.closest('.move-list');
  if (current && list && current !== lastCurrent) {
    const [entry, frame] = [current, list].map((element) => element.getBoundingClientRect());
    list.scrollTop += Math.min(Math.max(0, entry.bottom - frame.bottom), entry.top - frame.top);
    // On a phone the list is a single row, in which the moves before and after the current move are shown too.
    list.scrollLeft += (entry.left + entry.right - frame.left - frame.right) / 2;
  }
  lastCurrent = current;
}

addEventListener('resize', () => {
  lastCurrent = null;
  keepInView();
});
