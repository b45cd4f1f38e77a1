// What every view has round the board: a message, a row of tools and a panel.

/** @import { Child } from './dom.js' */
/** @import { Icon } from './pictures.js' */
import { table } from './board.js';
import { fill, html, set } from './dom.js';
import { icon } from './pictures.js';
import { ending } from '../engine/answers.js';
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
/** @typedef {{ text: string, mood: Mood, picture: Child }} Message */

const PICTURES = /** @type {const} */ ({ plain: 'coach', good: 'star', bad: 'warning', hint: 'hint' });

const DOUBLE_TAP = { ms: 400, pixels: 24 };
/** A longer message gets smaller letters. */
const SHORT_MESSAGE = 100;

const message = html('div', { class: 'message', role: 'status', tabindex: 0 });
const tools = html('div', { class: 'tools' });
const panel = html('div', { class: 'panel' });
const narration = html('p', { class: 'unseen', 'aria-live': 'polite' });
/** @type {Tool[]} */
let offered = [];
/** @type {{ icon: Icon, click: MouseEvent } | undefined} */
let lastUse;
/** @type {Icon | undefined} the tool that was tapped between the end of its scene and the next offer */
let waiting;
/** @type {Message | undefined} the message that a refusal covers */
let standing;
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
  standing = { text, mood, picture };
  announce(standing);
}

/** @param {string} text why something cannot be done; it stays until `withdrawRefusal` */
export function tellRefusal(text) {
  announce({ text, mood: 'bad', picture: icon(PICTURES.bad) });
}

export function withdrawRefusal() {
  if (standing && message.lastChild?.textContent !== standing.text) write(standing);
}

/** @param {Message} said */
function announce(said) {
  write(said);
  if (said.mood === 'good' || said.mood === 'bad') chime(said.mood);
  speak(said.text);
}

/** @param {Message} said */
function write({ text, mood, picture }) {
  set(message, { 'data-mood': mood, 'data-long': text.length > SHORT_MESSAGE });
  fill(message, html('span', { class: 'picture' }, picture), html('p', {}, text));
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
    const button =
      tools.children[index] ?? tools.appendChild(html('button', { click: (click) => tap(offered[index], click) }));
    const states = { 'aria-disabled': !tool.act && 'true', 'aria-pressed': tool.isOn?.toString() };
    fill(
      set(button, { class: tool.isMain ? 'tool main' : 'tool', ...states }),
      icon(tool.icon),
      html('span', {}, tool.label),
    );
  });
  const tapped = waiting;
  waiting = undefined;
  if (tapped) setTimeout(() => use(tapped));
}

/**
 * The second half of a double tap is not meant for a tool that the first half has put there.
 * @param {Tool} tool
 * @param {MouseEvent} click
 */
function tap(tool, click) {
  const isDoubleTap =
    lastUse &&
    click.detail > 0 &&
    click.timeStamp - lastUse.click.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(click.x - lastUse.click.x, click.y - lastUse.click.y) < DOUBLE_TAP.pixels;
  if (!tool.act || (isDoubleTap && tool.icon !== lastUse?.icon)) return;
  lastUse = { icon: tool.icon, click };
  use(tool.icon);
}

/**
 * A tool whose scene has ended still looks alive, so the tap goes to the same tool of the next scene. A switch
 * belongs to no scene.
 * @param {Icon} icon
 */
function use(icon) {
  const tool = offered.find((known) => known.icon === icon);
  if (owners.tools.aborted && tool?.isOn === undefined) waiting = icon;
  else if (tool?.act) tool.act();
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
  standing = undefined;
  fill(message);
  offer();
  showPanel();
}
