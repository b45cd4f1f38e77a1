// Chooses among the dialogs that belong to no view.

/** @import { Page } from '../../state/page.js' */
/** @import { World } from '../../state/world.js' */
import { helpDialog } from './help-dialog.js';
import { overviewDialog } from './overview-dialog.js';
import { playersDialog } from './players-dialog.js';
import { settingsDialog } from './settings-dialog.js';

/**
 * @param {World} world
 * @param {NonNullable<Page['dialog']>} dialog
 */
export const pageDialog = (world, dialog) =>
  dialog.name === 'players'
    ? playersDialog(world, dialog)
    : { help: helpDialog, settings: settingsDialog, overview: overviewDialog }[dialog.name](world);
