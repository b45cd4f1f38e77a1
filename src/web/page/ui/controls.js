// Reusable dialogs, buttons and form controls.

/** @import { Variant } from '../game/notation.js' */
/** @import { Action } from '../state/world.js' */
/** @import { Attributes, Child } from './dom.js' */
/** @import { Icon } from './pictures.js' */
/** @import { Dialog } from './screen.js' */
import { VARIANTS } from '../game/notation.js';
import { t, variantName } from '../words.js';
import { h } from './dom.js';
import { icon } from './pictures.js';

/** @param {Dialog} dialog */
export const dialogTag = ({ title, content, actions, close }) =>
  h(
    'dialog',
    { 'aria-label': title, on: { close: () => close, cancel: (_, event) => (event.preventDefault(), close) } },
    h(
      'div',
      { class: 'title' },
      h('h2', {}, title),
      h('button', { class: 'close', 'aria-label': t('page_close'), act: close }, icon('no')),
    ),
    h('div', { class: 'content', tabindex: 0, role: 'group', 'aria-label': title }, ...content),
    actions && row(...actions),
  );

/** @param {Child[]} buttons */
export const row = (...buttons) => h('div', { class: 'actions' }, ...buttons);

/** @param {Child[]} text */
export const note = (...text) => h('p', { class: 'note' }, ...text);

/**
 * Returns a button with an icon and a label. If it has no action and no event handler, it is marked `aria-disabled`.
 * Unlike `disabled`, that attribute lets the button keep the keyboard focus.
 * @param {Icon} picture
 * @param {string} label
 * @param {Action | false} act
 * @param {Attributes} more
 */
export const button = (picture, label, act, more = {}) =>
  h('button', { class: 'button', 'aria-disabled': !act && !more.on && 'true', act, ...more }, icon(picture), label);

/** @type {(picture: Icon, label: string, act: Action | false) => Child} */
export const mainButton = (picture, label, act) => button(picture, label, act, { class: 'button main' });

/**
 * @param {string} legend
 * @param {Child[]} cards
 */
export const group = (legend, cards, isInThirds = false) =>
  h('fieldset', { class: isInThirds && 'thirds' }, h('legend', {}, legend), h('div', { class: 'cards' }, ...cards));

/**
 * @param {Child[]} content
 * @param {boolean} checked
 * @param {(checked: boolean) => Action} change
 */
export const checkCard = (content, checked, change, className = '') =>
  h(
    'label',
    { class: `card ${className}` },
    h('input', { type: 'checkbox', checked, act: change(!checked) }),
    ...content,
  );

/**
 * Returns a group of radio buttons styled as cards. Clicking the card that is already selected also calls `choose`.
 * @template T
 * @param {string} name the radio group's name, which must be unique on the screen
 * @param {T[]} values
 * @param {(value: T) => Child[]} content returns what the card for a value shows
 * @param {T} chosen
 * @param {(value: T) => Action} choose
 */
export const radioCards = (name, values, content, chosen, choose) =>
  values.map((value) => {
    const input = h('input', { type: 'radio', name, checked: value === chosen, act: choose(value) });
    return h('label', { class: 'card' }, input, ...content(value));
  });

/**
 * @param {Variant} chosen
 * @param {(variant: Variant) => Action} choose
 * @param {string} name the radio group's name, which must be unique on the screen
 */
export const rulesGroup = (chosen, choose, name = 'rules') =>
  group(
    t('page_rule_set'),
    radioCards(name, VARIANTS, (variant) => [variantName(variant)], chosen, choose),
  );

/**
 * Returns a field for one line of text.
 * @param {string} label
 * @param {string} value
 * @param {number} maxlength
 * @param {(text: string) => Action} change
 */
export function textField(label, value, maxlength, change) {
  const on = { input: (/** @type {HTMLInputElement} */ input) => change(input.value) };
  return h('label', { class: 'entry' }, label, h('input', { type: 'text', autocomplete: 'off', maxlength, value, on }));
}

/**
 * Returns a section that expands when its title is clicked.
 * @param {string} title
 * @param {boolean} isOpen
 * @param {(isOpen: boolean) => Action} change
 * @param {() => Child[]} content is called only while the section is expanded
 */
export const collapsible = (title, isOpen, change, content) =>
  h('details', { open: isOpen }, h('summary', { act: change(!isOpen) }, title), ...(isOpen ? content() : []));
