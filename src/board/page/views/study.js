// The view Study: any game, move by move, with the exact value of everything.

/** @import { Actions, Origin } from './details.js' */
/** @import { State } from '../engine/commands.js' */
/** @import { Studied } from '../game/link.js' */
/** @import { Mark } from '../ui/marks.js' */
/** @import { Game, Place, Side, Variant } from '../game/notation.js' */
/** @import { Source } from './opening.js' */
import { arrange } from '../ui/board.js';
import { showDetails } from './details.js';
import { html } from '../ui/dom.js';
import { Editor } from './editor.js';
import * as engine from '../engine/commands.js';
import { drawMarks } from '../ui/marks.js';
import { askMove } from './turn.js';
import { cut, other, readSfen } from '../game/notation.js';
import * as notebook from '../state/study.js';
import { notify } from '../ui/notices.js';
import { icon, tile } from '../ui/pictures.js';
import { playFrom } from './play.js';
import { openRecordDialog, openSaveDialog, readRecord } from './opening.js';
import { alongside, enter } from '../engine/answers.js';
import { show, whyItEnded } from './showing.js';
import { offer, tell } from '../ui/stage.js';
import { outlook, valueMarks } from './values.js';
import { say, sideName } from '../ui/words.js';

const { study } = notebook;

/** @type {Origin | undefined} */
let origin;
/** @type {Editor | undefined} It stays open through a visit to another view. */
let editor;

/** @type {Actions} */
const ACTIONS = {
  goTo,
  play,
  changeRules,
  edit,
  load: (source) => alongside(() => load(source).then((fault) => fault && notify(fault))),
  playFromHere: (state) => playFrom(cut(study.value, study.value.ply), state.turn),
  newGame: () => begin(engine.newGame(study.value.variant)),
  leaveSideLine() {
    notebook.leaveSideLine();
    refresh();
  },
  flip() {
    study.update({ bottom: other(study.value.bottom) });
    refresh();
  },
};

/** @param {string} query of a link, or empty */
export function openStudy(query) {
  enter(async () => {
    const address = await notebook.restore(query);
    if (address === 'damaged') notify(say('page_bad_link'));
    if (address === 'other') [origin, editor] = [undefined, undefined];
    refresh();
  });
}

/**
 * @param {Game & Partial<Studied>} game
 * @param {Origin} [from]
 */
function begin(game, from) {
  origin = from;
  notebook.begin(game);
  refresh();
}

/**
 * @param {Source} source
 * @returns {Promise<string | undefined>} what is wrong with it
 */
async function load(source) {
  const read = await readRecord(source, study.value.variant);
  if (typeof read === 'string') return read;
  begin(read, 'games' in read ? { source, games: read.games, warnings: read.warnings } : undefined);
}

/** @param {number} ply */
function goTo(ply) {
  const { ply: from, moves } = study.value;
  if (ply === from || ply < 0 || ply > moves.length) return;
  study.update({ ply });
  refresh({ slide: ply === from + 1 });
}

/** @param {string[]} moves from the position on the board */
function play(...moves) {
  if (study.value.ply + moves.length > engine.MOST_PLIES)
    notify(say('page_game_too_long', { plies: engine.MOST_PLIES }));
  else notebook.playOn(moves);
  refresh({ slide: moves.length === 1 });
}

/** @param {Variant} variant */
function changeRules(variant) {
  const complain = engine.refused((cause) => notify(say('page_other_rules', { cause })));
  const lines = [study.value.moves, study.value.main ?? []].map((moves) =>
    engine.state({ ...study.value, variant, moves }),
  );
  alongside(async () => {
    await Promise.all(lines).then(() => study.update({ variant }), complain);
    refresh();
  });
}

/** @param {State} state */
function edit(state) {
  editor = new Editor(readSfen(state.sfen), study.value.variant, (game) => {
    editor = undefined;
    return game ? begin(game) : refresh();
  });
  refresh();
}

function refresh({ slide = false } = {}) {
  notebook.writeAddress();
  // On a phone the panel's buttons lie below the board.
  scrollTo(0, 0);
  /** @param {Side} side */
  const seat = (side) => ({
    picture: [icon('person'), html('b', {}, sideName(side))],
    name: study.value[side] ?? sideName(side),
  });
  arrange(
    study.value.bottom,
    { first: seat('first'), second: seat('second') },
    { coordinates: true, editing: !!editor },
  );
  if (editor) editor.open();
  else enter(() => showPosition(slide));
}

/** @param {boolean} slide */
async function showPosition(slide) {
  offerTools();
  const game = cut(study.value, study.value.ply);
  const state = await show(game, { slide });
  /** @type {Mark[]} */
  let marks = [];
  /** @param {Place} [selected] */
  const markMoves = (selected) => drawMarks(marks.filter(({ from }) => !selected || from === selected));
  // A move need not wait for the values.
  if (!state.result) alongside(async () => play(await askMove(game, state, markMoves)));

  const values = state.result ? undefined : await engine.values(game);
  const winner = engine.winnerOf(state);
  const end = `${winner ? say('page_side_wins', { side: sideName(winner) }) : say('page_drawn')} ${whyItEnded(state)}`;
  tell(values ? outlook(values, state.turn) : end, 'plain', tile({ side: winner ?? state.turn, animal: 'lion' }));
  marks = values ? valueMarks(values, state.turn) : [];
  markMoves();
  await showDetails(state, values, origin, ACTIONS);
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
    { icon: 'save', label: say('page_save'), act: () => openSaveDialog(notebook.shownLine()) },
  );
}

/** @param {Event} event whether it is meant for the game in Study, and not for a control or another view */
const isForStudy = ({ target, defaultPrevented }) =>
  document.body.dataset.view === 'study' &&
  !editor &&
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
  ACTIONS.load({ content: data.files[0] ?? new Blob([data.getData('text')]), game: 1, rows: '' });
}

addEventListener('paste', (event) => receive(event, event.clipboardData));
addEventListener('drop', (event) => receive(event, event.dataTransfer));
addEventListener('dragover', (event) => isForStudy(event) && event.preventDefault());
