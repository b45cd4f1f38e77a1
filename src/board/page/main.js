// The page: its header, and the view that the address names.

/** @import { Icon } from './ui/pictures.js' */
import { fill, html, set } from './ui/dom.js';
import { Refusal, watchTable } from './engine/commands.js';
import { openHelp } from './views/help.js';
import { notices, notify, revealProgress, showConnection, showTable } from './ui/notices.js';
import { icon } from './ui/pictures.js';
import { openPlay } from './views/play.js';
import { openPuzzles } from './views/puzzles.js';
import { settings } from './state/settings.js';
import { connect } from './engine/socket.js';
import { chime, hush, wake } from './ui/sound.js';
import { clearDesk, showPanel, stage, tell } from './ui/stage.js';
import { watchStorage } from './storage/store.js';
import { openStudy } from './views/study.js';
import { language, LANGUAGES, loadWords, say, setLanguage } from './ui/words.js';

/** @type {{ name: string, icon: Icon, title: string, open: (query: string) => void }[]} */
const VIEWS = [
  { name: 'play', icon: 'play', title: 'page_play', open: openPlay },
  { name: 'puzzles', icon: 'puzzle', title: 'page_puzzles', open: openPuzzles },
  { name: 'study', icon: 'study', title: 'page_study', open: openStudy },
];

const heading = html('h1');
const tabs = VIEWS.map(({ name }) => html('a', { href: `#${name}` }));
const soundSwitch = html('button', { click: switchSound });
const languageSwitch = html('button', { click: switchLanguage });
const helpButton = html('button', { click: openHelp }, icon('help'));

function switchSound() {
  settings.update({ sound: !settings.value.sound });
  drawSoundSwitch();
  hush();
  wake();
  chime('good');
}

function drawSoundSwitch() {
  const { sound } = settings.value;
  fill(
    set(soundSwitch, { 'aria-label': say('page_sound'), 'aria-pressed': String(sound) }),
    icon(sound ? 'sound' : 'silence'),
  );
}

const otherLanguage = () => (language() === 'en' ? 'pl' : 'en');

function switchLanguage() {
  settings.update({ language: otherLanguage() });
  route();
}

function route() {
  const [, name, query] = /^#?([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  const view = VIEWS.find((view) => view.name === name) ?? VIEWS[0];
  setLanguage(settings.value.language);
  document.title = `${say(view.title)} – ${say('page_title')}`;
  document.body.dataset.view = view.name;
  document.querySelector('dialog')?.close();
  fill(heading, say('page_title'));
  VIEWS.forEach((each, index) => {
    fill(set(tabs[index], { 'aria-current': each === view && 'page' }), icon(each.icon), say(each.title));
  });
  drawSoundSwitch();
  set(helpButton, { 'aria-label': say('page_rules') });
  fill(
    set(languageSwitch, { lang: otherLanguage(), 'aria-label': say('page_other_language') }),
    otherLanguage().toUpperCase(),
  );
  clearDesk();
  view.open(query);
}

/** `board --lang` puts its choice into the address. It counts once, so that it does not undo the switch at each reload. */
function takeLanguageFromAddress() {
  const wish = LANGUAGES.find((code) => code === new URLSearchParams(location.search).get('lang'));
  if (!wish) return;
  settings.update({ language: wish });
  history.replaceState(null, '', location.pathname + location.hash);
}

function askForPatience() {
  revealProgress();
  tell(say('page_waiting'), 'plain', icon('computer'));
  showPanel();
}

await loadWords();
addEventListener('hashchange', route);
addEventListener('unhandledrejection', (event) => {
  notify(say('page_failure', { cause: event.reason?.message ?? String(event.reason) }));
  if (event.reason instanceof Refusal) event.preventDefault();
});

takeLanguageFromAddress();
fill(
  document.body,
  html('header', {}, heading, html('nav', {}, ...tabs), helpButton, soundSwitch, languageSwitch),
  notices,
  stage,
);
route();
watchStorage((trouble) => notify(say(trouble === 'damaged' ? 'page_storage_damaged' : 'page_storage_unavailable')));
watchTable({ progress: showTable, holdUp: askForPatience });
connect(showConnection);
