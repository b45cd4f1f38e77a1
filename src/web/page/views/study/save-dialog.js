// The dialog that saves a study as a PGN or KIF file, saves its position as a picture, or shares the study as a link.
// The engine generates the files.

/** @import { SaveDialog, Study } from '../../state/study.js' */
/** @import { Dialog } from '../../ui/screen.js' */
import { changeDialog, closeDialog } from '../../actions/study.js';
import * as engine from '../../engine/commands.js';
import { MAX_LINK_LENGTH, studyLink } from '../../game/link.js';
import { gameAlong } from '../../game/record.js';
import { childrenIn, movesOf, pathTo } from '../../game/tree.js';
import { SAVE_DIALOG } from '../../state/study.js';
import { update } from '../../state/world.js';
import { button, checkCard, collapsible, note, row, textField } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { download, linkControls } from '../../ui/sharing.js';
import { t } from '../../words.js';

/** The maximum length of a player's name within a file's name. */
const MAX_NAME_LENGTH = 30;

/**
 * Returns the name for a study's file, without the extension. It holds the players' names, if there are any, and the
 * local time of saving, as in `Ala-Ola-2026-05-04-173805`.
 * @param {Study} study
 * @param {Date} now
 */
function fileName({ first, second }, now) {
  const names = [first, second].flatMap(
    (name) =>
      [...(name ?? '')]
        .slice(0, MAX_NAME_LENGTH)
        .join('')
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
  );
  const [date, time] = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().split(/[T.]/);
  return [names.join('-') || 'zlapmy-lwa', date, time.replaceAll(':', '')].join('-');
}

export const showSaveDialog = update('study', { dialog: SAVE_DIALOG });

/**
 * @param {Study} study
 * @param {SaveDialog} dialog
 * @returns {Dialog}
 */
export function saveDialog(study, { hasNotes, copy, title, hasArrows, isPictureOpen }) {
  const { tree, at, bottom } = study;
  const arrows = hasArrows ? [...new Set(movesOf(tree, childrenIn(tree)[at]))] : [];
  const picture = engine.diagram(gameAlong(study, pathTo(tree, at)), { title, bottom, arrows })?.svg;
  /** @param {'pgn' | 'kif' | 'svg'} format */
  const fileButton = (format) => {
    const text = format === 'svg' ? picture : engine.exportRecord(study, format, hasNotes)?.text;
    const on = text ? { click: () => download(`${fileName(study, new Date())}.${format}`, text) } : undefined;
    return button('save', format === 'svg' ? t('page_picture') : format.toUpperCase(), false, { on });
  };
  /** @param {'pgn' | 'kif'} format */
  const warningsAbout = (format) => {
    const warnings = engine.exportRecord(study, format, hasNotes)?.warnings;
    return (
      warnings &&
      note(
        t('page_export_warning', { format: format.toUpperCase() }),
        ' ',
        h('span', { lang: 'en' }, warnings.join('; ')),
      )
    );
  };
  const link = studyLink(study);
  return {
    title: t('page_save_game'),
    content: [
      row(fileButton('pgn'), fileButton('kif'), fileButton('svg')),
      checkCard([t('page_with_notes')], hasNotes, (hasNotes) => changeDialog({ hasNotes })),
      warningsAbout('pgn'),
      warningsAbout('kif'),
      collapsible(
        t('page_picture_options'),
        isPictureOpen,
        (isPictureOpen) => changeDialog({ isPictureOpen }),
        () => [
          textField(t('page_picture_title'), title, engine.MAX_TITLE_LENGTH, (title) => changeDialog({ title })),
          checkCard([t('page_picture_arrows')], hasArrows, (hasArrows) => changeDialog({ hasArrows })),
        ],
      ),
      ...(link.length > MAX_LINK_LENGTH
        ? [note(t('page_link_too_long'))]
        : linkControls(t('page_link'), link, copy, (copy) => changeDialog({ copy }))),
    ],
    close: closeDialog,
  };
}
