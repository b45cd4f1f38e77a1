// The view Study: any game, move by move, with the exact value of everything.

/** @import { Child } from './dom.js' */
/** @import { State, Worth } from './engine.js' */
/** @import { Studied } from './link.js' */
/** @import { Game, Place, Side, Variant } from './notation.js' */
/** @import { Source } from './records.js' */
import { arrange } from './board.js';
import { chart, moveList } from './chart.js';
import { button, rulesGroup } from './dialog.js';
import { html } from './dom.js';
import { Editor } from './editor.js';
import * as engine from './engine.js';
import { isStudied, readLink, studyLink } from './link.js';
import { drawMarks } from './marks.js';
import { askMove } from './moving.js';
import { areMoves, cut, moverIn, other, readSfen, SIDES } from './notation.js';
import { notify } from './notices.js';
import { icon, tile } from './pictures.js';
import { playOn } from './play.js';
import { openRecordDialog, openSaveDialog, readRecord } from './records.js';
import { alongside, enter } from './scene.js';
import { show, whyItEnded } from './showing.js';
import { offer, showPanel, tell } from './stage.js';
import { Stored } from './store.js';
import { outlook, valueList, valueMarks } from './values.js';
import { say, sideName } from './words.js';

/** @typedef {Studied & { main: string[] | null, bottom: Side }} Study `main` is the game, while `moves` is a side line */

const NAMELESS = { first: null, second: null, result: null };

/** @type {Stored<Study>} */
const study = new Stored(
  'study',
  /** @type {Study} */ ({ ...engine.newGame('zlapmylwa'), ...NAMELESS, ply: 0, main: null, bottom: 'first' }),
  (value) => isStudied(value) && (value.main === null || areMoves(value.main)) && SIDES.includes(value.bottom),
);

/** @type {{ source: Source, games: number, warnings: string[] } | undefined} where the game came from */
let record;
/** The values of the game's moves, which stepping through it does not change. */
let charted = { link: '', worths: /** @type {Worth[]} */ ([]) };
let isEditing = false;

/** The line on the board. The stated result belongs to the game alone. */
const current = () => ({ ...study.value, result: study.value.main ? null : study.value.result });

/** @param {string} query of a link, or empty */
export function openStudy(query) {
  enter(async () => {
    await engine.state(study.value).catch(engine.refused(() => study.discard()));
    if (query && `#study?${query}` !== studyLink(current())) {
      const linked = readLink(query);
      if (linked && (await engine.state(linked).catch(engine.refused(() => false)))) adopt(linked);
      else notify(say('page_bad_link'));
    }
    refresh();
  });
}

/** @param {Studied} studied */
function adopt({ variant, start, moves, ply, first, second, result }) {
  record = undefined;
  study.update({ variant, start, moves, ply, first, second, result, main: null });
}

/**
 * The browser's Back button leads to the game before.
 * @param {Game & Partial<Studied>} game
 */
function begin(game) {
  adopt({ ...NAMELESS, ply: 0, ...game });
  history.pushState(null, '', studyLink(current()));
  refresh();
}

/** @param {Source} source */
async function load(source) {
  const game = await readRecord(source, study.value.variant);
  if (typeof game === 'string') return game;
  begin(game);
  record = { source, games: game.games, warnings: game.warnings };
  return undefined;
}

/** @param {Source} source */
const loadOrComplain = (source) => alongside(() => load(source).then((fault) => fault && notify(fault)));

/** @param {number} ply */
function goTo(ply) {
  const slide = ply === study.value.ply + 1;
  study.update({ ply: Math.max(0, Math.min(ply, study.value.moves.length)) });
  refresh(slide && ply === study.value.ply);
}

/** @param {string[]} more moves from the position on the board */
function play(...more) {
  const { moves, main, ply } = study.value;
  if (ply + more.length > engine.MOST_PLIES) return notify(say('page_game_too_long', { plies: engine.MOST_PLIES }));
  if (more.some((move, index) => move !== moves[ply + index])) {
    const isAside = ply < moves.length || study.value.result !== null;
    study.update({ moves: [...moves.slice(0, ply), ...more], main: main ?? (isAside ? moves : null) });
  }
  goTo(ply + more.length);
}

/** @param {string[]} main */
function leaveSideLine(main) {
  const fork = main.findIndex((move, ply) => move !== study.value.moves[ply]);
  study.update({ moves: main, main: null, ply: fork < 0 ? main.length : fork });
  refresh();
}

/** @param {Variant} variant */
function changeRules(variant) {
  const complain = engine.refused((cause) => notify(say('page_other_rules', { cause })));
  const games = [study.value.moves, study.value.main ?? []].map((moves) =>
    engine.state({ ...study.value, variant, moves }),
  );
  alongside(async () => {
    await Promise.all(games).then(() => study.update({ variant }), complain);
    refresh();
  });
}

function seatPlayers() {
  /** @param {Side} side */
  const seat = (side) => ({
    picture: [icon('person'), html('b', {}, sideName(side))],
    name: study.value[side] ?? sideName(side),
  });
  arrange(
    study.value.bottom,
    { first: seat('first'), second: seat('second') },
    { coordinates: true, editing: isEditing },
  );
}

/** @param {State} state */
function edit(state) {
  isEditing = true;
  scrollTo(0, 0);
  seatPlayers();
  const position = readSfen(state.sfen);
  new Editor(position, study.value.variant, (game) => (game ? begin(game) : refresh())).open();
}

function refresh(slide = false) {
  isEditing = false;
  // On a phone the panel's buttons lie below the board.
  scrollTo(0, 0);
  try {
    history.replaceState(null, '', studyLink(current()));
  } catch {
    // Safari limits how often the address may change. The next step mends it.
  }
  enter(async () => {
    const { ply } = study.value;
    const game = cut(study.value, ply);
    seatPlayers();
    offerTools();
    const state = await show(game, { slide });
    /** @type {import('./marks.js').Mark[]} */
    let marks = [];
    /** @param {Place} [place] */
    const markMoves = (place) => drawMarks(marks.filter(({ from }) => !place || from === place));
    if (!state.result) alongside(async () => play(await askMove(game, state, markMoves)));

    const values = state.result ? undefined : await engine.values(game);
    const winner = engine.winnerOf(state);
    const end = `${winner ? say('page_side_wins', { side: sideName(winner) }) : say('page_drawn')} ${whyItEnded(state)}`;
    tell(values ? outlook(values, state.turn) : end, 'plain', tile({ side: winner ?? state.turn, animal: 'lion' }));
    marks = values ? valueMarks(values, state.turn) : [];
    markMoves();
    await showDetails(state, values && valueList(values, readSfen(state.sfen), play));
  });
}

function offerTools() {
  const { ply, moves } = study.value;
  /** @param {number} to */
  const step = (to) => to !== ply && to >= 0 && to <= moves.length && (() => goTo(to));
  offer(
    { icon: 'start', label: say('page_to_start'), act: step(0) },
    { icon: 'back', label: say('page_back'), act: step(ply - 1) },
    { icon: 'forward', label: say('page_forward'), act: step(ply + 1) },
    { icon: 'end', label: say('page_to_end'), act: step(moves.length) },
    { icon: 'open', label: say('page_open'), act: () => openRecordDialog(load) },
    { icon: 'save', label: say('page_save'), act: () => openSaveDialog(current()) },
  );
}

/**
 * @param {State} state
 * @param {Child} list
 */
async function showDetails(state, list) {
  const { moves, ply, main, variant } = study.value;
  const link = studyLink({ ...study.value, ply: 0 });
  if (charted.link !== link) charted = { link, worths: (await engine.chart(study.value)).plies };
  const comment = ply > 0 && charted.worths[ply - 1].verdict !== 'best' && (await lastMoveComment());
  const course = { moves, ply, opener: moverIn(cut(study.value, 0)), worths: charted.worths };
  showPanel(
    about(),
    moves.length > 0 && chart(course, goTo),
    main &&
      html(
        'div',
        { class: 'actions' },
        button('undo', say('page_leave_side_line'), () => leaveSideLine(main)),
      ),
    comment,
    list,
    moves.length > 0 && moveList(course, goTo),
    actions(state),
    rulesGroup(variant, changeRules),
    html('p', { class: 'note' }, 'SFEN: ', html('code', {}, state.sfen)),
  );
}

async function lastMoveComment() {
  const { moves, ply } = study.value;
  const pupil = { level: engine.PERFECT, squares: true };
  const {
    move,
    best_move: best,
    text,
    good_enough,
  } = await engine.judge(cut(study.value, ply - 1), moves[ply - 1], pupil);
  // The text for a move that is good enough is only a pat on the back.
  return html(
    'p',
    { class: 'comment' },
    html('b', {}, say('page_comment', { move, best })),
    !good_enough && ` ${text}`,
  );
}

/** The players, and what the reader had to say of the record. */
function about() {
  const { first, second, result } = current();
  const names = [first ?? sideName('first'), second ?? sideName('second')].map((name) => html('bdi', {}, name));
  return html(
    'section',
    { class: 'about' },
    (first ?? second ?? result) !== null && html('h2', {}, names[0], ' – ', names[1], result && ` (${result})`),
    record && record.games > 1 && gamePicker(record.source, record.games),
    ...(record?.warnings ?? []).map((warning) => html('p', { class: 'complaint' }, warning)),
  );
}

/**
 * @param {Source} source
 * @param {number} games
 */
function gamePicker(source, games) {
  const change = () => number.reportValidity() && loadOrComplain({ ...source, game: number.valueAsNumber });
  const number = html('input', {
    type: 'number',
    min: 1,
    max: games,
    required: true,
    value: source.game,
    'data-key': 'game',
    change,
  });
  return html('label', { class: 'entry' }, say('page_which_game', { games }), number);
}

/** @param {State} state */
function actions(state) {
  const flip = () => {
    study.update({ bottom: other(study.value.bottom) });
    refresh();
  };
  const playFromHere = () => {
    playOn(cut(study.value, study.value.ply), state.turn);
    location.assign('#play');
  };
  return html(
    'div',
    { class: 'actions' },
    button('edit', say('page_edit'), () => edit(state)),
    button('flip', say('page_flip'), flip),
    button('plus', say('page_new_game'), () => begin(engine.newGame(study.value.variant))),
    !state.result && button('play', say('page_play_from_here'), playFromHere),
  );
}

/** @param {Event} event whether it is meant for the game in Study, and not for a control or another view */
const isForStudy = ({ target, defaultPrevented }) =>
  location.hash.startsWith('#study') &&
  !isEditing &&
  !defaultPrevented &&
  !(target instanceof Element && target.closest('dialog, input'));

addEventListener('keydown', (event) => {
  const { ply, moves } = study.value;
  const to = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: moves.length }[event.key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey || !isForStudy(event)) return;
  event.preventDefault();
  goTo(to);
});

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  if (!data || !isForStudy(event)) return;
  event.preventDefault();
  loadOrComplain({ content: data.files[0] ?? new Blob([data.getData('text')]), game: 1, rows: '' });
}

addEventListener('paste', (event) => receive(event, event.clipboardData));
addEventListener('drop', (event) => receive(event, event.dataTransfer));
addEventListener('dragover', (event) => isForStudy(event) && event.preventDefault());
