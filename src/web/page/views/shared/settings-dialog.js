// The dialog for choosing the language, the player's rule set, and the names of the squares.

/** @import { Settings } from '../../state/settings.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Dialog } from '../../ui/screen.js' */
import { chooseRules, closeDialog } from '../../actions/page.js';
import { SQUARE_NAMES } from '../../state/settings.js';
import { update } from '../../state/world.js';
import { checkCard, group, note, radioCards, rulesGroup } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { language, languageName, languages, squareNames, t } from '../../words.js';

/** @param {Settings} settings */
export const coordinatesCard = ({ coordinates }) =>
  checkCard([t('page_coordinates')], coordinates, (coordinates) => update('settings', { coordinates }));

/**
 * @param {World} world
 * @returns {Dialog}
 */
export function settingsDialog({ settings, player }) {
  const languageCards = radioCards(
    'language',
    languages(),
    (lang) => [h('span', { lang }, languageName(lang))],
    language(),
    (language) => update('settings', { language }),
  );
  const squareCards = radioCards(
    'squares',
    SQUARE_NAMES,
    (names) => [t(names === 'books' ? 'page_squares_books' : 'page_squares_usi')],
    squareNames(),
    (squares) => update('settings', { squares }),
  );
  return {
    title: t('page_settings'),
    content: [
      group(t('page_language'), languageCards, true),
      rulesGroup(player.setup.variant, chooseRules, 'own-rules'),
      note(t('page_rules_note')),
      group(t('page_square_names'), squareCards),
      coordinatesCard(settings),
    ],
    close: closeDialog,
  };
}
