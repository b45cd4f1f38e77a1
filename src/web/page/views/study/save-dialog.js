// The dialog that saves a study as a PGN or KIF file, or shares the study as a link. The engine generates the file.

/** @import { SaveDialog, Study } from '../../state/study.js' */
/** @import { Dialog } from '../../ui/screen.js' */
import { changeDialog, closeDialog } from '../../actions/study.js';
import * as engine from '../../engine/commands.js';
import { MAX_LINK_LENGTH, studyLink } from '../../game/link.js';
import { update } from '../../state/world.js';
import { button, checkCard, note, row } from '../../ui/controls.js';
import { download, linkControls } from '../../ui/sharing.js';
import { t } from '../../words.js';

export const showSaveDialog = update('study', { dialog: { name: 'save', hasNotes: false, copy: 'untried' } });

/**
 * @param {Study} study
 * @param {SaveDialog} dialog
 * @returns {Dialog}
 */
export function saveDialog(study, { hasNotes, copy }) {
  /** @param {'pgn' | 'kif'} format */
  const fileButton = (format) => {
    const text = engine.exportRecord(study, format, hasNotes)?.text;
    const on = text ? { click: () => download(`${study.variant}.${format}`, text) } : undefined;
    return button('save', format.toUpperCase(), false, { on });
  };
  const link = studyLink(study);
  return {
    title: t('page_save_game'),
    content: [
      row(fileButton('pgn'), fileButton('kif')),
      checkCard([t('page_with_notes')], hasNotes, (hasNotes) => changeDialog({ hasNotes })),
      ...(link.length > MAX_LINK_LENGTH
        ? [note(t('page_link_too_long'))]
        : linkControls(t('page_link'), link, copy, (copy) => changeDialog({ copy }))),
    ],
    close: closeDialog,
  };
}
