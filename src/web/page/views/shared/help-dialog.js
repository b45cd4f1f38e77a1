// The dialog that explains the rules of the game, with a picture of each piece.

/** @import { Dialog } from '../../ui/screen.js' */
import { closeDialog } from '../../actions/page.js';
import { ANIMALS } from '../../game/notation.js';
import { h } from '../../ui/dom.js';
import { tile } from '../../ui/pictures.js';
import { animalName, t } from '../../words.js';

const MOVEMENT_MESSAGES = {
  lion: 'page_gait_lion',
  giraffe: 'page_gait_giraffe',
  elephant: 'page_gait_elephant',
  chick: 'page_gait_chick',
  hen: 'page_gait_hen',
};

/** @returns {Dialog} */
export function helpDialog() {
  const animals = ANIMALS.map((animal) =>
    h(
      'li',
      {},
      tile({ side: 'first', animal }),
      h('span', {}, h('b', {}, animalName(animal)), `: ${t(MOVEMENT_MESSAGES[animal])}`),
    ),
  );
  const paragraphs = ['page_hands', 'page_other_endings', 'page_rule_sets', 'page_keys'].map((id) => h('p', {}, t(id)));
  return {
    title: t('page_rules'),
    content: [h('p', {}, t('page_goal')), h('ul', { class: 'animals' }, ...animals), ...paragraphs],
    close: closeDialog,
  };
}
