// The entry point. Starts the page, and connects the main loop to global events: keys, paste, drag and drop, the
// browser's history, and storage changes made by other tabs.

import { keepComment } from './actions/study.js';
import { followAddress, keepEntryOverReloads } from './address.js';
import { startEngine } from './engine/answers.js';
import { currentScreen, currentView, dispatch, endGrace, refresh } from './loop.js';
import { update, sequence, notify } from './state/world.js';
import { clearArchiveCaches } from './storage/persistence.js';
import { watchStorage } from './storage/web-storage.js';
import { onAction, perform } from './ui/dom.js';
import { ignoreSecondTaps } from './ui/double-taps.js';
import { openFile, openText } from './views/study/open-record.js';
import { LANGUAGES, loadWords } from './words.js';

const STORAGE_ERROR_MESSAGES = {
  damaged: 'page_storage_damaged',
  unavailable: 'page_storage_unavailable',
  full: 'page_storage_full',
};

/**
 * Returns an action that sets the language from the URL parameter `lang`, which the command `board --lang` adds. Also
 * removes that parameter from the URL. Otherwise a reload would override any language that the user chooses later.
 */
function takeLanguageFromAddress() {
  const language = LANGUAGES.find((code) => code === new URLSearchParams(location.search).get('lang'));
  if (language) history.replaceState(history.state, '', location.pathname + location.hash);
  return language && update('settings', { language });
}

/**
 * Returns whether an event happened outside every dialog and input field.
 * @param {Event} event
 */
const isForView = ({ target }) => !(target instanceof Element && target.closest('dialog, input'));

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented || !isForView(event)) return;
  const action = currentScreen()?.keys?.[event.key];
  if (action) event.preventDefault();
  perform(action);
}

/**
 * Opens a record that is pasted or dropped on the Study view. Inside a dialog or an input field, only a file is handled
 * here, and text is left to the browser.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const file = data?.files[0];
  if (!data || currentView() !== 'study' || !(file || isForView(event))) return;
  event.preventDefault();
  dispatch(keepComment);
  if (file) openFile(file).then(dispatch);
  else dispatch(openText(data.getData('text')));
}

/** @param {unknown} error */
const fail = (error) => dispatch(notify({ id: 'page_failure', cause: String(error) }));

await loadWords();
document.body.replaceChildren();
onAction(dispatch);
ignoreSecondTaps();
addEventListener(
  'click',
  (click) => click.target instanceof Element && click.target.closest('.desk') && endGrace(),
  true,
);
addEventListener('keydown', pressKey);
addEventListener('paste', (event) => receive(event, event.clipboardData));
addEventListener('drop', (event) => receive(event, event.dataTransfer));
addEventListener('dragover', (event) => currentView() === 'study' && event.preventDefault());
addEventListener('popstate', () => perform(followAddress(currentScreen()?.dialog?.close)));
addEventListener('unhandledrejection', ({ reason }) => fail(reason));
addEventListener('storage', () => {
  clearArchiveCaches();
  dispatch(() => ({}));
});

keepEntryOverReloads();
dispatch(sequence(...[takeLanguageFromAddress(), followAddress(undefined)].filter((action) => action !== undefined)));
watchStorage((errorKind) => dispatch(notify({ id: STORAGE_ERROR_MESSAGES[errorKind] })));
startEngine(refresh);
