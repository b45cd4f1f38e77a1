// The page's header: a tab for each view, and the buttons for the rules, the sound and the settings.

/** @import { View, World } from '../../state/world.js' */
/** @import { Icon } from '../../ui/pictures.js' */
import { openHelp, openSettings } from '../../actions/page.js';
import { update, showView, VIEWS } from '../../state/world.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/pictures.js';
import { t } from '../../words.js';

/** @type {Record<View, { icon: Icon, title: string }>} */
const TABS = {
  lessons: { icon: 'star', title: 'page_lessons' },
  play: { icon: 'play', title: 'page_play' },
  puzzles: { icon: 'puzzle', title: 'page_puzzles' },
  study: { icon: 'study', title: 'page_study' },
};

/** @param {View} view */
export const pageTitle = (view) => `${t(TABS[view].title)} – ${t('page_title')}`;

/** @param {World} world */
export function headerTag({ view, settings: { sound } }) {
  /** @param {View} name */
  const tab = (name) =>
    h(
      'a',
      { href: `#${name}`, 'aria-current': name === view && 'page', act: showView(name) },
      icon(TABS[name].icon),
      t(TABS[name].title),
    );
  return h(
    'header',
    {},
    h('h1', {}, t('page_title')),
    h('nav', {}, ...VIEWS.map(tab)),
    h('button', { 'aria-label': t('page_rules'), act: openHelp }, icon('help')),
    h(
      'button',
      { 'aria-label': t('page_sound'), 'aria-pressed': String(sound), act: update('settings', { sound: !sound }) },
      icon(sound ? 'sound' : 'silence'),
    ),
    h('button', { 'aria-label': t('page_settings'), act: openSettings }, icon('globe')),
  );
}
