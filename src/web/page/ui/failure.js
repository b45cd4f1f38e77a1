// The screen that replaces the page if the page cannot be drawn. It uses as little of the page's other code as it can.

/** @import { Action } from '../state/world.js' */
import { t } from '../words.js';
import { h, patch } from './dom.js';

/**
 * Shows what has gone wrong, and what the user can do.
 * @param {unknown} error
 * @param {Action} reset the action that gives the current view its initial state
 */
export function showFailure(error, reset) {
  console.error(error);
  const reload = h('button', { class: 'button main', on: { click: () => location.reload() } }, t('page_reload'));
  const content = [
    h('h1', {}, t('page_title')),
    h('p', {}, t('page_cannot_draw')),
    h('div', { class: 'actions' }, reload, h('button', { class: 'button', act: reset }, t('page_reset_view'))),
    h('p', { class: 'note' }, t('page_browsers')),
    h('p', { class: 'note' }, t('page_for_report', { cause: String(error) })),
  ];
  patch(document.body, [h('section', { class: 'failure', role: 'alert' }, ...content)]);
}
