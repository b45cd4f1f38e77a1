// What every view has round the board: a message, a row of tools and a panel.

/** @import { Child } from './dom.js' */
/** @import { Icon } from './pictures.js' */
import { table } from './board.js';
import { fill, html, set } from './dom.js';
import { icon } from './pictures.js';
import { ending } from './scene.js';
import { chime, speak } from './sound.js';

/**
 * @typedef {object} Tool
 * @property {Icon} icon
 * @property {string} label
 * @property {(() => void) | false} act false while it cannot be used
 * @property {boolean} [isMain]
 * @property {boolean} [isOn] for a switch
 */
/** @typedef {'plain' | 'good' | 'bad' | 'hint'} Mood */

const PICTURES = /** @type {const} */ ({ plain: 'coach', good: 'star', bad: 'warning', hint: 'hint' });

const message = html('div', { class: 'message', role: 'status', tabindex: 0 });
const tools = html('div', { class: 'tools' });
const panel = html('div', { class: 'panel' });
const narration = html('p', { class: 'unseen', 'aria-live': 'polite' });
/** @type {Tool[]} */
let offered = [];
/** The tools and the panel stay on the screen until the next scene replaces them, but act only in their own. */
const owners = { tools: ending(), panel: ending() };

export const stage = html(
  'main',
  {},
  html('div', { class: 'room' }, table),
  html('div', { class: 'desk' }, message, tools, panel),
  narration,
);

/**
 * Its mood and its picture say the same to a child who cannot read.
 * @param {string} text
 * @param {Mood} mood
 * @param {Child} picture
 */
export function tell(text, mood = 'plain', picture = icon(PICTURES[mood])) {
  fill(set(message, { 'data-mood': mood }), html('span', { class: 'picture' }, picture), html('p', {}, text));
  if (mood === 'good' || mood === 'bad') chime(mood);
  speak(text);
}

/** @param {string} text what only a screen reader needs to say, since others see it on the board */
export function narrate(text) {
  fill(narration, text);
}

/**
 * The buttons themselves stay, so that neither the focus nor a tap under way is lost.
 * @param {Tool[]} next
 */
export function offer(...next) {
  [offered, owners.tools] = [next, ending()];
  while (tools.children.length > next.length) tools.lastElementChild?.remove();
  next.forEach((tool, index) => {
    const button = tools.children[index] ?? tools.appendChild(html('button', { click: () => use(offered[index]) }));
    const states = { 'aria-disabled': !tool.act && 'true', 'aria-pressed': tool.isOn?.toString() };
    fill(
      set(button, { class: tool.isMain ? 'tool main' : 'tool', ...states }),
      icon(tool.icon),
      html('span', {}, tool.label),
    );
  });
}

/** @param {Tool} tool */
function use({ act }) {
  if (act && !owners.tools.aborted) act();
}

/**
 * The focus stays with the control of the same `data-key`.
 * @param {Child[]} children
 */
export function showPanel(...children) {
  const key = document.activeElement?.getAttribute('data-key');
  owners.panel = ending();
  fill(panel, ...children);
  const heir =
    key && [...panel.querySelectorAll('[data-key]')].find((control) => control.getAttribute('data-key') === key);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {Event} click */
function ignoreIfStale(click) {
  if (!owners.panel.aborted) return;
  click.preventDefault();
  click.stopPropagation();
}

panel.addEventListener('click', ignoreIfStale, { capture: true });

/** Leaves nothing of the last view, even if the engine is slow to answer the next. */
export function clearDesk() {
  fill(message);
  offer();
  showPanel();
}
