// The page's one loop: an action changes the world, the changes are stored, and the screen is drawn from the result.

/** @import { Action, View, World } from './state/world.js' */
/** @import { Screen } from './ui/screen.js' */
import { writeAddress } from './address.js';
import { engineStatus, isEngineAvailable, trackQuestions } from './engine/answers.js';
import { notify } from './state/world.js';
import { migrate } from './storage/migration.js';
import { changesFromOtherTabs, discardView, loadWorld, saveChanges } from './storage/persistence.js';
import { icon } from './ui/pictures.js';
import { draw } from './ui/render.js';
import { setSound } from './ui/sound.js';
import { lessonsScreen } from './views/lessons/screen.js';
import { playScreen } from './views/play/screen.js';
import { puzzlesScreen } from './views/puzzles/screen.js';
import { headerTag, pageTitle } from './views/shared/header.js';
import { helpDialog } from './views/shared/help-dialog.js';
import { noticesTag } from './views/shared/notices.js';
import { playersDialog } from './views/shared/players-dialog.js';
import { studyScreen } from './views/study/screen.js';
import { setLanguage, t } from './words.js';

/** @type {Record<View, (world: World) => Screen>} */
const SCREENS = { lessons: lessonsScreen, play: playScreen, puzzles: puzzlesScreen, study: studyScreen };
/** An answer mostly takes a few milliseconds. For this long the desk stays as it was, so that it does not flicker. */
const GRACE_MS = 80;

migrate();
let world = loadWorld();
/** @type {Screen | undefined} as it was last described */
let screen;
/** @type {{ view: View, screen: Screen } | undefined} the last one that was drawn whole */
let lastComplete;
/** @type {{ timer: number, isOver: boolean } | undefined} */
let grace;
/** @type {{ timer: number, state: unknown } | undefined} what waits to happen by itself, and in which state of its view */
let pendingTimer;
let hasReportedTableFailure = false;

export const currentView = () => world.view;
export const currentScreen = () => screen;

/** @param {Action} action */
export function dispatch(action) {
  apply(action);
  refresh();
}

/** @param {Action} action */
function apply(action) {
  world = { ...world, ...changesFromOtherTabs(world) };
  const changes = action(world, Date.now());
  world = { ...world, ...changes };
  saveChanges(changes, world);
}

/** Draws what is known, so that no control of an earlier state is left to be used. */
export function endGrace() {
  if (!grace || grace.isOver) return;
  grace.isOver = true;
  refresh();
}

export function refresh() {
  const { described, isWaiting, isWaitingForTable } = runImmediateActions();
  screen = described;
  schedule(screen.next);
  if (isWaitingForTable) screen = { ...screen, message: { text: t('page_waiting'), picture: icon('computer') } };

  if (!isWaiting) {
    clearTimeout(grace?.timer);
    grace = undefined;
  }
  if (isWaiting) grace ??= { timer: setTimeout(endGrace, GRACE_MS), isOver: false };
  const last =
    grace && !grace.isOver && isEngineAvailable() && lastComplete?.view === world.view
      ? lastComplete.screen
      : undefined;
  const desk = last && { chart: last.chart, message: last.message, tools: last.tools, panel: last.panel };
  if (!desk) lastComplete = { view: world.view, screen };

  document.title = pageTitle(world.view);
  document.body.dataset.view = world.view;
  document.body.toggleAttribute('data-waiting', isWaiting);
  draw({ ...screen, ...desk }, [headerTag(world), noticesTag(world.notices, isWaitingForTable)]);
  writeAddress(world, screen.dialog !== undefined);
}

/** @returns {Screen} */
function describe() {
  const ofView = SCREENS[world.view](world);
  const { dialog } = world.page;
  return dialog ? { ...ofView, dialog: dialog.name === 'help' ? helpDialog() : playersDialog(world, dialog) } : ofView;
}

/** Describes the screen, after all that is to happen at once. */
function runImmediateActions() {
  for (;;) {
    setLanguage(world.settings.language);
    setSound(world.settings.sound);
    const outcome = trackQuestions(describe);
    const { next, isIllegal } = outcome.described;
    if (isIllegal) {
      apply(discardView);
    } else if (engineStatus.table.status === 'failed' && !hasReportedTableFailure) {
      hasReportedTableFailure = true;
      apply(notify({ id: 'page_no_table' }));
    } else if (next && !next.delay) {
      apply(next.action);
    } else {
      return outcome;
    }
  }
}

/**
 * The delay counts from when the view first asked for it in its present state.
 * @param {Screen['next']} next
 */
function schedule(next) {
  const state = next && world[world.view];
  if (state === pendingTimer?.state) return;
  clearTimeout(pendingTimer?.timer);
  pendingTimer = next && { state, timer: setTimeout(() => screen?.next && dispatch(screen.next.action), next.delay) };
}
