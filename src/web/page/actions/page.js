// The actions that belong to no single view.

import { PLAYERS_DIALOG } from '../state/page.js';
import { update } from '../state/world.js';

export const openHelp = update('page', { dialog: { name: 'help' } });
export const openPlayers = update('page', { dialog: PLAYERS_DIALOG });
export const closeDialog = update('page', { dialog: null });
