// The entry point. Starts the page, and connects the main loop to global events: keys, paste, drag and drop, the
// browser's history, and storage changes made by other tabs.

import { resetView } from './actions/page.js';
import { keepComment } from './actions/study.js';
import { followAddress, keepEntryOverReloads } from './address.js';
import { startEngine } from './engine/answers.js';
import { IS_EMBEDDED } from './frame.js';
import { currentScreen, currentView, dispatch, endGrace, refresh, startLoop } from './loop.js';
import { SQUARE_NAMES } from './state/settings.js';
import { notify } from './state/world.js';
import { refreshArchives } from './storage/kinds.js';
import { watchStorage } from './storage/web-storage.js';
import { onAction, perform } from './ui/dom.js';
import { ignoreSecondTaps } from './ui/double-taps.js';
import { showFailure } from './ui/failure.js';
import { loadTiles } from './ui/pictures.js';
import { openFile, openText } from './views/study/open-record.js';
import { languages, loadWords } from './words.js';

const STORAGE_ERROR_MESSAGES = {
  damaged: 'page_storage_damaged',
  later: 'page_storage_later',
  unavailable: 'page_storage_unavailable',
  full: 'page_storage_full',
};

/**
 * Returns the settings in the URL parameters `lang` and `squares`, which `board --lang` and `board --squares` add. Also
 * removes the parameters from the URL. Otherwise a reload would override what the user chooses later. An embedded board
 * stores no settings, so its URL keeps the parameters.
 */
function takeSettingsFromAddress() {
  const parameters = new URLSearchParams(location.search);
  const language = languages().find((code) => code === parameters.get('lang'));
  const squares = SQUARE_NAMES.find((names) => names === parameters.get('squares'));
  if ((language || squares) && !IS_EMBEDDED) history.replaceState(history.state, '', location.pathname + location.hash);
  return { ...(language && { language }), ...(squares && { squares }) };
}

/**
 * Returns whether an event happened outside every dialog and input field.
 * @param {Event} event
 */
const isForView = ({ target }) => !(target instanceof Element && target.closest('dialog, input'));

/**
 * Returns whether the focused element needs a key press for itself, so that the view must not use the key. A checkbox
 * needs no arrow keys. A number field needs Left and Right only while the user is editing its number.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, key }) {
  if (target instanceof Element && target.closest('dialog')) return true;
  if (!(target instanceof HTMLInputElement)) return false;
  if (target.type === 'number') return target.value !== target.dataset.shown || ['ArrowUp', 'ArrowDown'].includes(key);
  return target.type !== 'checkbox';
}

/**
 * Takes the focus from a radio button that the user has tapped or clicked. A focused radio button would capture the
 * arrow keys, with which Study steps through moves.
 * @param {MouseEvent} click
 */
function releaseRadioButton({ target, detail }) {
  if (detail > 0 && target instanceof HTMLInputElement && target.matches('main [type=radio]')) target.blur();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented || isForControl(event)) return;
  const action = currentScreen()?.keys?.[event.key];
  if (action) event.preventDefault();
  perform(action);
}

/** Returns whether the page opens a record that the user pastes or drops. */
const acceptsRecords = () => currentView() === 'study' && !IS_EMBEDDED;

/**
 * Opens a record that is pasted or dropped on the Study view. Inside a dialog or an input field, only a file is handled
 * here, and text is left to the browser.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const file = data?.files[0];
  if (!data || !acceptsRecords() || !(file || isForView(event))) return;
  event.preventDefault();
  dispatch(keepComment);
  if (file) openFile(file).then(dispatch);
  else dispatch(openText(data.getData('text')));
}

/**
 * Reports an error that nothing has caught, as a notice above the game. If even that fails, replaces the whole page.
 * @param {unknown} error
 */
function fail(error) {
  try {
    dispatch(notify({ id: 'page_failure', cause: String(error), isLasting: true }));
  } catch {
    showFailure(error, resetView);
  }
}

// Until the first screen is drawn, the page shows the text in `index.html`, which explains a failed start.
await Promise.all([loadWords(), loadTiles()]);
startLoop(takeSettingsFromAddress());
// An `error` event without an error object comes from another origin's script, such as a browser extension's.
addEventListener('error', ({ error }) => error && fail(error));
addEventListener('unhandledrejection', ({ reason }) => fail(reason));
document.body.toggleAttribute('data-embedded', IS_EMBEDDED);
onAction(dispatch);
ignoreSecondTaps();
addEventListener(
  'click',
  (click) => click.target instanceof Element && click.target.closest('.desk') && endGrace(),
  true,
);
addEventListener('click', releaseRadioButton);
addEventListener('keydown', pressKey);
addEventListener('paste', (event) => receive(event, event.clipboardData));
addEventListener('drop', (event) => receive(event, event.dataTransfer));
addEventListener('dragover', (event) => acceptsRecords() && event.preventDefault());
addEventListener('popstate', () => {
  // An embedded board never changes its own address, so the article has given the frame another link.
  if (IS_EMBEDDED) location.reload();
  else perform(followAddress(currentScreen()?.dialog?.close ?? currentScreen()?.back));
});
addEventListener('storage', () => {
  refreshArchives();
  dispatch(() => ({}));
});

startEngine(refresh);
keepEntryOverReloads();
dispatch(followAddress(undefined) ?? (() => ({})));
watchStorage((errorKind) => dispatch(notify({ id: STORAGE_ERROR_MESSAGES[errorKind], isLasting: true })));
