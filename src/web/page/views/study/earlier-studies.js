// The list of a player's earlier studies, in the "Open" dialog.

/** @import { Saved } from '../../state/saved.js' */
/** @import { SavedStudy, Study } from '../../state/study.js' */
/** @import { Action } from '../../state/world.js' */
/** @import { Earlier } from '../shared/earlier-games.js' */
import { restore } from '../../actions/study.js';
import { SIDES } from '../../game/notation.js';
import { gameAlong, positionsIn } from '../../game/record.js';
import { firstMissing, linesOf, mainLine, parentOf, pathTo, START } from '../../game/tree.js';
import { moveName } from '../../move-names.js';
import { earlierThan } from '../../state/saved.js';
import { savedStudy, studyFrom, supersedesStudy } from '../../state/study.js';
import { sideName, t } from '../../words.js';
import { earlierGames } from '../shared/earlier-games.js';
import { winnerOf } from '../shared/game-display.js';

/** The maximum number of characters that the list quotes from a comment. */
const MAX_QUOTE_LENGTH = 40;

/**
 * @param {Study} current
 * @param {Saved<SavedStudy>[]} studies
 * @param {boolean} isOpen
 * @param {(isOpen: boolean) => Action} change
 */
export function earlierStudies(current, studies, isOpen, change) {
  const earlier = earlierThan(studies, savedStudy(current), supersedesStudy);
  /** @type {(saved: Saved<SavedStudy>, index: number) => Earlier} */
  const describe = ({ savedAt, state }, index) => {
    const study = studyFrom(state);
    const newer = [current, ...earlier.slice(0, index).map(({ state }) => state)].findLast((other) =>
      isVersionOf(study, other),
    );
    return {
      game: gameAlong(study, mainLine(study.tree)),
      players: SIDES.map((side) => study[side] ?? sideName(side)).join(' – '),
      result: study.result,
      resultText(result) {
        const winner = winnerOf({ result });
        return winner ? t('page_won_by', { side: study[winner] ?? sideName(winner) }) : t('page_drawn');
      },
      details: [...contentsOf(study), ...(newer ? differenceFrom(newer, study) : [])].join(' · '),
      time: savedAt,
      // The Back button looks studies up by id, so the restored copy gets a new id. Otherwise Back in the tab that
      // saved the study could open this copy.
      act: (world, now) => restore({ ...state, id: now })(world, now),
    };
  };
  return earlierGames(earlier, describe, isOpen, change);
}

/**
 * Returns whether two studies would look alike in the list: they have the same start, players and first move.
 * @type {(study: SavedStudy, other: SavedStudy) => boolean}
 */
const isVersionOf = (study, other) =>
  /** @type {const} */ (['variant', 'start', 'first', 'second']).every((name) => study[name] === other[name]) &&
  study.tree[1]?.move === other.tree[1]?.move;

/**
 * Returns a short text for each thing that a study holds besides its main line.
 * @param {SavedStudy} study
 */
function contentsOf({ tree, draft }) {
  const [lines, comments] = [linesOf(tree).length - 1, tree.filter(({ comment }) => comment).length];
  return [
    ...(lines > 0 ? [t('page_line_count', { count: lines })] : []),
    ...(comments > 0 ? [t('page_comment_count', { count: comments })] : []),
    ...(draft ? [t('page_has_draft')] : []),
  ];
}

/**
 * Returns a text that names the first move or comment of `study` that its newer version lacks. The list is empty if the
 * newer version lacks nothing.
 * @param {SavedStudy} newer
 * @param {SavedStudy} study
 */
function differenceFrom(newer, study) {
  const { tree } = study;
  const node = firstMissing(newer.tree, tree);
  if (node < 0) return [];
  const { move = '', comment = '' } = tree[node];
  const letters = [...comment];
  const text = letters.slice(0, MAX_QUOTE_LENGTH).join('') + (letters.length > MAX_QUOTE_LENGTH ? '…' : '');
  const parts = [
    node !== START && `${pathTo(tree, node).length}. ${moveName(positionsIn(study)[parentOf(tree, node)], move)}`,
    text && t('page_quoted', { text }),
  ];
  return [t('page_version_has', { what: parts.filter(Boolean).join(' ') })];
}
