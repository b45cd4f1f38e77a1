// The overview for grown-ups: each player's name, lessons, opponent, puzzles and course.

/** @import { Player } from '../../state/player.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Dialog } from '../../ui/screen.js' */
import { closeDialog, renamePlayer } from '../../actions/page.js';
import * as engine from '../../engine/commands.js';
import { progressIn } from '../../state/course.js';
import { tasksDone } from '../../state/lessons.js';
import { opponentFor } from '../../state/play.js';
import { MAX_NAME_LENGTH } from '../../state/player.js';
import { rungOf } from '../../state/puzzles.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/pictures.js';
import { t } from '../../words.js';
import { opponentName } from '../play/new-game-dialog.js';
import { pictureName, playersOf } from './players-dialog.js';

/** @type {(world: World) => Dialog} */
export const overviewDialog = (world) => ({
  title: t('page_overview'),
  content: [h('ul', { class: 'overview' }, ...playersOf(world).map(entry))],
  close: closeDialog,
});

/** @param {Player} player */
function entry(player) {
  const { picture, name } = player;
  const on = { input: (/** @type {HTMLInputElement} */ input) => renamePlayer(picture, input.value) };
  const [placeholder, label] = [pictureName(picture), t('page_player_name', { player: pictureName(picture) })];
  const field = { type: 'text', autocomplete: 'off', maxlength: MAX_NAME_LENGTH, value: name, placeholder, on };
  const facts = factsAbout(player).map((fact) => fact && h('span', {}, fact));
  return h('li', {}, icon(picture), h('input', { ...field, 'aria-label': label }), h('p', {}, ...facts));
}

/** @param {Player} player */
function factsAbout(player) {
  const { variant, opponent } = player.setup;
  const [stages, rungs] = [engine.lessons(variant)?.stages, engine.ladder(variant)?.rungs];
  const done = stages?.filter((stage) => tasksDone(stage, player) === stage.tasks.length).length;
  // Deriving the course takes a moment, so it is left out for a player who has never practised.
  const chapters = player.learnt.length > 0 && engine.course(variant)?.chapters;
  return [
    stages && t('page_lessons_done', { done: done ?? 0, lessons: stages.length }),
    opponentName(opponentFor(opponent, player)),
    t('page_games_finished', { count: player.finished.length }),
    rungs && t('page_puzzles_solved', { solved: player.solved, grade: rungOf(rungs, player).grade }),
    t('page_mistakes_left', { count: player.mistakes.length }),
    chapters && t('page_course_progress', progressIn(chapters, variant, player)),
  ];
}
