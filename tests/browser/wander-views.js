// A random visitor that needs no browser, and so is many times faster than `wander.spec.js`. It runs the page's views,
// actions and storage in Node against a real engine, and presses the controls that the views describe. It has no DOM,
// no address and no history. After each step, `Ledger` checks what the storage holds.
//
// Usage: npm run wander-views -- PROGRAM FIRST_SEED LAST_SEED. Each seed is one visit of 200 steps.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import * as pageActions from '../../src/web/page/actions/page.js';
import { startEngine, trackQuestions } from '../../src/web/page/engine/answers.js';
import { showView, VIEWS } from '../../src/web/page/state/world.js';
import { lessonsScreen } from '../../src/web/page/views/lessons/screen.js';
import { playScreen } from '../../src/web/page/views/play/screen.js';
import { puzzlesScreen } from '../../src/web/page/views/puzzles/screen.js';
import { pageDialog } from '../../src/web/page/views/shared/page-dialog.js';
import { studyScreen } from '../../src/web/page/views/study/screen.js';
import { loadWords } from '../../src/web/page/words.js';
import { openTab, startBrowser } from '../page/support/browser.js';
import { seeded } from '../page/support/random.js';
import { Ledger } from './ledger.js';
import { startBoard } from './program.js';
import { startJudge, TEXTS } from './visits.js';

const STEPS = 200;
const SCREENS = { lessons: lessonsScreen, play: playScreen, puzzles: puzzlesScreen, study: studyScreen };
const [program, firstSeed, lastSeed] = process.argv.slice(2);

// The labels come from the server. The engine is reached through a pipe, because the server limits a tab's speed.
const server = await startBoard(program, process.env.ZLAPMY_LWA_CACHE);
const { fetch } = globalThis;
const engine = spawn(program, [], { stdio: ['pipe', 'pipe', 'ignore'] });
globalThis.location = new URL(server.url);
globalThis.fetch = (name, options) => fetch(new URL(name, server.url), options);
globalThis.WebSocket = class extends EventTarget {
  constructor() {
    super();
    createInterface(engine.stdout).on('line', (data) => this.dispatchEvent(new MessageEvent('message', { data })));
    setImmediate(() => this.dispatchEvent(new Event('open')));
  }
  send = (text) => engine.stdin.write(`${text}\n`);
};
let onAnswer = () => {};
await loadWords();
startEngine(() => onAnswer());

/** Returns a tab's screen, once the engine has answered and every action without a delay has run. */
async function screenOf(tab) {
  for (;;) {
    const { world } = tab;
    const { described: screen, isWaiting } = trackQuestions(() => SCREENS[world.view](world));
    if (screen.isIllegal) throw new Error(`the engine refuses the game in ${world.view}`);
    if (screen.next && !screen.next.delay) tab.dispatch(screen.next.action);
    else if (isWaiting) await new Promise((resolve) => (onAnswer = resolve));
    else return world.page.dialog ? { ...screen, dialog: pageDialog(world, world.page.dialog) } : screen;
  }
}

/** Returns the descriptions of all elements in `children`, at any depth. */
const tagsIn = (children) => children.flatMap((child) => (child?.tag ? [child, ...tagsIn(child.children)] : []));
const actionsIn = (children) => tagsIn(children).flatMap(({ attributes }) => attributes.act || []);
const hasIcon = (name) => (tag) => tag.children.some((child) => child?.attributes?.class === `icon icon-${name}`);
const dialogTags = ({ dialog }) => tagsIn([...dialog.content, ...(dialog.actions ?? [])]);

/** Describes a tab and the storage, in the form that `Ledger` expects. */
function look({ world }) {
  const shared = Object.entries(localStorage).map(([key, text]) => [key.replace('zlapmy-lwa.', ''), JSON.parse(text)]);
  return { own: world, picture: world.player.picture, shared: Object.fromEntries(shared) };
}

async function visit(seed, ledger) {
  const { next, pick } = seeded(seed);
  const tabs = [await openTab()];
  const backups = [];
  let screen;
  const act = async (action) => {
    tabs[0].dispatch(action || (() => ({})));
    screen = await screenOf(tabs[0]);
  };
  const closeDialogs = async () => {
    while (screen.dialog) await act(screen.dialog.close);
  };
  const type = (tag, value) => act(tag.attributes.on.input({ value }));
  const press = (icon, tags) => act(pick(tags.filter(hasIcon(icon)))?.attributes.act);
  const useTool = (icon) => act(screen.tools.find((tool) => tool.icon === icon)?.act);
  const openForGrownUps = async () => {
    await closeDialogs();
    await act(pageActions.openPlayers);
    await act(dialogTags(screen).find(({ tag }) => tag === 'summary').attributes.act);
    await type(
      dialogTags(screen).find(({ attributes }) => attributes.type === 'text'),
      '84',
    );
  };
  async function move() {
    const { listener, position } = screen.board;
    if (screen.dialog || !listener) return act(screen.next?.action);
    const own = [...position.pieces].filter(([, { side }]) => side === position.turn);
    await act(own.length > 0 && listener.press(pick(own)[0]));
    await act(screen.board.listener?.press(pick(screen.board.flags.reachable ?? []) ?? pick(['1b', '2c', '3a'])));
  }
  const steps = [
    [26, move],
    [
      18,
      function tool() {
        return act(
          pick(
            screen.dialog
              ? [screen.dialog.close, ...actionsIn(dialogTags(screen))]
              : screen.tools.map(({ act }) => act),
          ),
        );
      },
    ],
    [
      12,
      function button() {
        return act(
          screen.dialog
            ? pick(actionsIn(screen.dialog.actions ?? []))
            : pick(actionsIn([screen.moves, ...(screen.panel ?? [])])),
        );
      },
    ],
    [
      6,
      function wait() {
        return act(screen.next?.action);
      },
    ],
    [
      7,
      function view() {
        return closeDialogs().then(() => act(showView(pick(VIEWS))));
      },
    ],
    [
      3,
      async function playToTheEnd() {
        await closeDialogs();
        await act(showView('play'));
        for (let moves = 0; moves < 60 && !tabs[0].world.play.match.hasCounted; moves++) {
          await (tabs[0].world.play.trial ? useTool('next') : move());
        }
        await ledger.check(look(tabs[0]), `seed ${seed}, the end of a game`);
        if (next() < 0.6) await useTool('undo');
      },
    ],
    [
      4,
      async function promote() {
        await closeDialogs();
        await act(showView('study'));
        await act(pick(actionsIn(tagsIn([screen.moves]).filter(({ attributes }) => attributes.class === 'side-line'))));
        await press('up', tagsIn(screen.panel ?? []));
      },
    ],
    [
      4,
      async function practise() {
        await closeDialogs();
        await act(showView('study'));
        const isCourse = next() < 0.3;
        await press(isCourse ? 'cup' : 'practise', tagsIn(screen.panel ?? []));
        if (isCourse && screen.dialog) await press('practise', dialogTags(screen));
        for (let moves = 0; moves < 8; moves++) {
          await (next() < 0.1 ? useTool('eye') : move());
          await ledger.check(look(tabs[0]), `seed ${seed}, practice`);
        }
      },
    ],
    [
      6,
      async function write() {
        if (!screen.dialog) await act(showView('study'));
        if (!screen.dialog) await (next() < 0.5 ? useTool('open') : press('comment', tagsIn(screen.panel ?? [])));
        const area = screen.dialog && dialogTags(screen).find(({ tag }) => tag === 'textarea');
        if (area) await type(area, tabs[0].world.study.dialog.name === 'open' ? pick(TEXTS) : `note ${next()}`);
        if (area && next() < 0.7) await act(actionsIn(screen.dialog.actions)[0]);
      },
    ],
    [
      2,
      async function changePlayer() {
        await openForGrownUps();
        const [known, free] = dialogTags(screen).filter(({ attributes }) => attributes.class?.startsWith?.('players'));
        await act(pick(actionsIn([next() < 0.3 && free ? free : known])));
      },
    ],
    [
      1,
      function savePlayer() {
        backups.push({ text: tabs[0].saveFile(), account: ledger.copyOfAccount(look(tabs[0])) });
      },
    ],
    [
      2,
      async function restorePlayer() {
        if (backups.length === 0) return;
        const { text, account } = pick(backups);
        await openForGrownUps();
        await act(pageActions.openPlayerFile(text));
        const hasAsked = tabs[0].world.pendingBackup !== null;
        if (hasAsked) await act(pick(actionsIn(screen.dialog.content)));
        ledger.restore(look(tabs[0]), JSON.parse(text).content.player, account, hasAsked);
        await closeDialogs();
      },
    ],
    [
      1,
      async function removePlayer() {
        await openForGrownUps();
        ledger.remove(look(tabs[0]));
        await press('bin', dialogTags(screen));
      },
    ],
    [
      1,
      async function reloadOrReopen() {
        const { view } = tabs[0].world;
        tabs[0] = await (next() < 0.5 ? tabs[0].reload() : openTab());
        await act(showView(view));
      },
    ],
    [
      2,
      async function otherTab() {
        tabs[1] ??= await openTab();
        tabs.reverse();
        await act();
      },
    ],
  ].flatMap(([weight, step]) => Array(weight).fill(step));

  await act(showView(pick(VIEWS)));
  await ledger.check(look(tabs[0]), `seed ${seed}, the start`);
  for (let count = 1; count <= STEPS; count++) {
    const step = pick(steps);
    await step();
    await ledger.check(look(tabs[0]), `seed ${seed}, step ${count}, ${step.name}`);
    const errors = await tabs[0].errors();
    if (errors.length > 0) throw new Error(`seed ${seed}, step ${count}: storage is ${errors}`);
  }
}

const judge = startJudge(program);
const totals = { steps: 0 };
for (let seed = Number(firstSeed); seed <= Number(lastSeed); seed++) {
  startBrowser();
  const ledger = new Ledger(judge.stateOf);
  await visit(seed, ledger);
  for (const [name, count] of Object.entries({ steps: STEPS, ...ledger.events }))
    totals[name] = (totals[name] ?? 0) + count;
}
console.log(JSON.stringify(totals));
// The engine and the judge end when their input closes, and the server is stopped on exit.
process.exit();
