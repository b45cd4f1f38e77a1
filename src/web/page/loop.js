// The page's main loop: an action changes the world (the page's main state object), the changes are saved to storage,
// and the screen is redrawn from the new world.

/** @import { Settings } from './state/settings.js' */
/** @import { Action, View, World } from './state/world.js' */
/** @import { Screen } from './ui/screen.js' */
import { discardView, resetView } from './actions/page.js';
import { linkOf, writeAddress } from './address.js';
import { engineStatus, isEngineAvailable, trackQuestions } from './engine/answers.js';
import { IS_EMBEDDED } from './frame.js';
import { notify, update } from './state/world.js';
import { migrate } from './storage/migration.js';
import { applyAction, loadWorld } from './storage/persistence.js';
import { showFailure } from './ui/failure.js';
import { icon } from './ui/pictures.js';
import { draw } from './ui/render.js';
import { setSound } from './ui/sound.js';
import { embeddedHeader, embeddedNotices, embeddedScreen } from './views/embedded.js';
import { lessonsScreen } from './views/lessons/screen.js';
import { playScreen } from './views/play/screen.js';
import { puzzlesScreen } from './views/puzzles/screen.js';
import { headerTag, pageTitle } from './views/shared/header.js';
import { noticesTag } from './views/shared/notices.js';
import { pageDialog } from './views/shared/page-dialog.js';
import { studyScreen } from './views/study/screen.js';
import { setLanguage, t, usualRules } from './words.js';

/** @type {Record<View, (world: World) => Screen>} */
const SCREENS = { lessons: lessonsScreen, play: playScreen, puzzles: puzzlesScreen, study: studyScreen };
/**
 * While an answer from the engine is pending, the previous message, buttons, chart and panel stay on the screen for up
 * to this long. The engine usually answers within a few milliseconds, so this keeps them from flickering.
 */
const GRACE_MS = 80;

/** @type {World} */
let world;
/**
 * The screen that the current view returned most recently.
 * @type {Screen | undefined}
 */
let screen;
/**
 * The latest screen that was drawn entirely from its own data. While the engine's answer is pending, some of its parts
 * stay visible to avoid flicker (see `GRACE_MS`).
 * @type {{ view: View, screen: Screen } | undefined}
 */
let lastComplete;
/**
 * The timer that limits how long parts of the previous screen stay visible (`GRACE_MS`). It is set only while an answer
 * from the engine is pending.
 * @type {{ timer: number, isOver: boolean } | undefined}
 */
let grace;
/**
 * The timer for the screen's delayed action (`Screen.next`), and the view's state when the timer was started.
 * @type {{ timer: number, state: unknown } | undefined}
 */
let pendingTimer;
let hasReportedTableFailure = false;

/**
 * Loads the world from storage. It must be called once, after the labels have been loaded.
 * @param {Partial<Settings>} chosen the settings that the page's address asks for
 */
export function startLoop(chosen) {
  migrate();
  world = loadWorld((settings) => usualRules({ ...settings, ...chosen }));
  if (Object.keys(chosen).length > 0) apply(update('settings', chosen));
}

export const currentView = () => world.view;
export const currentScreen = () => screen;

/**
 * Applies an action to the world, saves the changes and redraws the page.
 * @param {Action} action
 */
export function dispatch(action) {
  apply(action);
  refresh();
}

/** @param {Action} action */
function apply(action) {
  world = applyAction(world, action);
}

/**
 * Stops showing parts of the previous screen while the engine's answer is pending (see `GRACE_MS`), and redraws. This
 * keeps the user from pressing an outdated button.
 */
export function endGrace() {
  if (!grace || grace.isOver) return;
  grace.isOver = true;
  refresh();
}

/** Redraws the page from its state (the world) and from the answers that the engine has given so far. */
export function refresh() {
  try {
    redraw();
  } catch (error) {
    screen = lastComplete = undefined;
    showFailure(error, resetView);
  }
}

function redraw() {
  const { described, isWaiting, isWaitingForTable } = runImmediateActions();
  screen = described;
  schedule(screen.next);
  // An embedded study keeps its message, because the message holds the comments of the article's author.
  if (isWaitingForTable && !(IS_EMBEDDED && world.view === 'study'))
    screen = { ...screen, message: { text: t('page_waiting'), picture: icon('computer') } };

  if (!isWaiting) {
    clearTimeout(grace?.timer);
    grace = undefined;
  }
  if (isWaiting) grace ??= { timer: setTimeout(endGrace, GRACE_MS), isOver: false };
  const last =
    grace && !grace.isOver && isEngineAvailable() && lastComplete?.view === world.view
      ? lastComplete.screen
      : undefined;
  const desk = last && {
    chart: last.chart,
    moves: last.moves,
    message: last.message,
    tools: last.tools,
    panel: last.panel,
  };
  if (!desk) lastComplete = { view: world.view, screen };

  document.title = pageTitle(world.view);
  document.body.dataset.view = world.view;
  document.body.toggleAttribute('data-waiting', isWaiting);
  if (IS_EMBEDDED) {
    // The frame's address is left alone. So a reload shows the linked position, and the article's Back button still
    // works.
    const address = (!world.study.request && linkOf(world)) || location.hash;
    return draw({ ...screen, ...desk }, [
      embeddedHeader(address),
      noticesTag(embeddedNotices(world), isWaitingForTable),
    ]);
  }
  draw({ ...screen, ...desk }, [headerTag(world), noticesTag(world.notices, isWaitingForTable)]);
  writeAddress(world, screen.dialog !== undefined || screen.back !== undefined);
}

/**
 * Returns the current view's screen. If a dialog that belongs to no view is open, it is shown on top.
 * @returns {Screen}
 */
function describe() {
  if (IS_EMBEDDED) return embeddedScreen(world);
  const ofView = SCREENS[world.view](world);
  const { dialog } = world.page;
  return dialog ? { ...ofView, dialog: pageDialog(world, dialog) } : ofView;
}

/**
 * Computes the screen. If the screen specifies an action to run immediately (`next` with no `delay`), applies that
 * action and computes the screen again, until no such action remains.
 */
function runImmediateActions() {
  for (;;) {
    setLanguage(world.settings);
    setSound(world.settings.sound);
    const outcome = trackQuestions(describe);
    const { next, isIllegal } = outcome.described;
    if (isIllegal) {
      apply(discardView);
    } else if (engineStatus.table.status === 'failed' && !hasReportedTableFailure) {
      hasReportedTableFailure = true;
      apply(notify({ id: 'page_no_table', isLasting: true }));
    } else if (next && !next.delay) {
      apply(next.action);
    } else {
      return outcome;
    }
  }
}

/**
 * Starts the timer for a screen's delayed action, such as the computer's move. A redraw does not restart the timer
 * unless the view's state has changed.
 * @param {Screen['next']} next
 */
function schedule(next) {
  const state = next && world[world.view];
  if (state === pendingTimer?.state) return;
  clearTimeout(pendingTimer?.timer);
  pendingTimer = next && { state, timer: setTimeout(() => screen?.next && dispatch(screen.next.action), next.delay) };
}
