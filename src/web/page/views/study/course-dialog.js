// The dialog that lists the chapters of the course, with how much of each the player knows.

/** @import { Chapter } from '../../engine/commands.js' */
/** @import { CourseDialog } from '../../state/study.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Dialog } from '../../ui/screen.js' */
import { changeDialog, closeDialog, request } from '../../actions/study.js';
import * as engine from '../../engine/commands.js';
import { nextChapter, progressIn } from '../../state/course.js';
import { knowledgeOf } from '../../state/practice.js';
import { group, mainButton, note, radioCards } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { rulesName, t } from '../../words.js';
import { chapterRequest } from './open-record.js';

/**
 * @param {World} world
 * @param {CourseDialog} dialog
 * @returns {Dialog}
 */
export function courseDialog({ player }, dialog) {
  const { variant } = player.setup;
  const course = engine.course(variant);
  const frame = { title: t('page_course'), close: closeDialog };
  const introduction = note(t('page_course_note'));
  if (!course)
    return { ...frame, content: [introduction, h('p', {}, t(course === null ? 'page_no_course' : 'page_waiting'))] };

  const { chapters } = course;
  const [knowledge, next] = [knowledgeOf(player), nextChapter(chapters, variant, player)];
  const part = dialog.part ?? chapters[next - 1].part;
  /** @param {Chapter[]} chapters */
  const share = (chapters) => {
    const { known, total } = progressIn(chapters, variant, player, knowledge);
    return h('b', {}, `${known} / ${total}`);
  };
  /** @param {number} part */
  const partFace = (part) => [
    t('page_course_part', { part }),
    share(chapters.filter((chapter) => chapter.part === part)),
  ];
  /** @type {(chapter: Chapter, index: number) => import('../../ui/dom.js').Child[]} */
  const entry = (chapter, index) => {
    if (chapter.part !== part) return [];
    const attributes = {
      'aria-current': index + 1 === next && 'true',
      act: request(chapterRequest(variant, index + 1)),
    };
    return [
      h(
        'button',
        attributes,
        h('span', {}, h('b', {}, t('page_chapter', { number: index + 1 })), chapter.name),
        share([chapter]),
      ),
    ];
  };
  const parts = [...new Set(chapters.map(({ part }) => part))];
  const progress = t('page_course_progress', progressIn(chapters, variant, player, knowledge));
  return {
    ...frame,
    content: [
      introduction,
      group(
        `${rulesName(variant)} · ${progress}`,
        radioCards('part', parts, partFace, part, (part) => changeDialog({ part })),
        true,
      ),
      h('div', { class: 'earlier chapters' }, ...chapters.flatMap(entry)),
    ],
    actions: [mainButton('practise', t('page_chapter', { number: next }), request(chapterRequest(variant, next)))],
  };
}
