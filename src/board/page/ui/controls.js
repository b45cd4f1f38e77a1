// Dialogs, and the controls of forms.

/** @import { Child } from './dom.js' */
/** @import { Variant } from '../game/notation.js' */
/** @import { Icon } from './pictures.js' */
import { html } from './dom.js';
import { VARIANTS } from '../game/notation.js';
import { icon } from './pictures.js';
import { say, variantName } from './words.js';

let groups = 0;

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {Child[]} actions they stay in view below the content
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, content, ...actions) {
  document.querySelector('dialog')?.remove();
  const close = html(
    'button',
    { class: 'close', 'aria-label': say('page_close'), click: () => dialog.close() },
    icon('no'),
  );
  const dialog = html(
    'dialog',
    { 'aria-label': title, close: () => dialog.remove() },
    html('div', { class: 'title' }, html('h2', {}, title), close),
    html('div', { class: 'content', tabindex: 0, role: 'group', 'aria-label': title }, ...content),
    actions.length > 0 && html('div', { class: 'actions' }, ...actions),
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * @param {Icon} picture
 * @param {string} label
 * @param {() => void} click
 */
export const button = (picture, label, click, isMain = false) =>
  html('button', { class: isMain ? 'button main' : 'button', 'data-key': label, click }, icon(picture), label);

/**
 * @param {string} legend
 * @param {Child[]} cards
 */
export const group = (legend, ...cards) =>
  html('fieldset', {}, html('legend', {}, legend), html('div', { class: 'cards' }, ...cards));

/**
 * @param {Child[]} face
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function checkCard(face, checked, change) {
  const input = html('input', { type: 'checkbox', checked, change: () => change(input.checked) });
  return html('label', { class: 'card' }, input, ...face);
}

/**
 * Cards of which one can be chosen.
 * @template T
 * @param {T[]} values
 * @param {(value: T) => Child[]} face
 * @param {T} chosen
 * @param {(value: T) => void} change
 */
export function radioCards(values, face, chosen, change) {
  const name = `group-${groups++}`;
  return values.map((value) => {
    const input = {
      type: 'radio',
      name,
      checked: value === chosen,
      'data-key': String(value),
      change: () => change(value),
    };
    return html('label', { class: 'card' }, html('input', input), ...face(value));
  });
}

/**
 * @param {Variant} chosen
 * @param {(variant: Variant) => void} change
 */
export const rulesGroup = (chosen, change) =>
  group(say('page_rule_set'), ...radioCards(VARIANTS, (variant) => [variantName(variant)], chosen, change));
