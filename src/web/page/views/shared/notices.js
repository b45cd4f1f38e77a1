// Status messages shown in every view: the progress of a tablebase build, a lost connection, and errors, such as a bad
// link or the browser's storage being full.

/** @import { Notice } from '../../state/world.js' */
import { engineStatus } from '../../engine/answers.js';
import { MAX_MOVES, MAX_PLIES } from '../../game/tree.js';
import { SHOWS_EVERY_BUILD } from '../../host.js';
import { MAX_MISTAKES } from '../../state/mistakes.js';
import { dismiss } from '../../state/world.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/pictures.js';
import { t } from '../../words.js';

/**
 * @param {Notice[]} notices
 * @param {boolean} isWaitingForTable whether the current screen is waiting for a tablebase to be built
 */
export function noticesTag(notices, isWaitingForTable) {
  const { connection, table } = engineStatus;
  const lost = location.pathname === '/' ? 'page_lost' : 'page_lost_token';
  const outages = { lost, crowded: 'page_crowded', crashed: 'page_crashed', unsupported: 'page_unsupported' };
  const outage = connection !== 'open' && connection !== 'opening' && t(outages[connection]);
  const showsBuild = table.status === 'building' && (SHOWS_EVERY_BUILD || isWaitingForTable);
  return h(
    'aside',
    { class: 'notices' },
    showsBuild &&
      h(
        'label',
        { class: 'progress' },
        h('progress', { max: 100, value: table.percent }),
        h('span', {}, t('page_solving', { percent: table.percent })),
      ),
    h(
      'div',
      { role: 'alert' },
      outage && h('p', { class: 'notice' }, h('span', {}, outage)),
      ...notices.map(noticeTag),
    ),
  );
}

/** @param {Notice} notice */
const noticeTag = (notice) =>
  h(
    'p',
    { class: 'notice' },
    h('span', {}, t(notice.id, { cause: notice.cause ?? '', plies: MAX_PLIES, moves: MAX_MOVES, most: MAX_MISTAKES })),
    h('button', { 'aria-label': t('page_close'), act: dismiss(notice) }, icon('no')),
  );
