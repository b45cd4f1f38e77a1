// The rules, with pictures.

import { openDialog } from './dialog.js';
import { html } from './dom.js';
import { ANIMALS } from './notation.js';
import { tile } from './pictures.js';
import { animalName, say } from './words.js';

const GAITS = {
  lion: 'page_gait_lion',
  giraffe: 'page_gait_giraffe',
  elephant: 'page_gait_elephant',
  chick: 'page_gait_chick',
  hen: 'page_gait_hen',
};

export function openHelp() {
  const animals = ANIMALS.map((animal) =>
    html(
      'li',
      {},
      tile({ side: 'first', animal }),
      html('span', {}, html('b', {}, animalName(animal)), `: ${say(GAITS[animal])}`),
    ),
  );
  const paragraphs = ['page_hands', 'page_other_endings', 'page_rule_sets', 'page_keys'].map((id) =>
    html('p', {}, say(id)),
  );
  openDialog(say('page_rules'), [
    html('p', {}, say('page_goal')),
    html('ul', { class: 'animals' }, ...animals),
    ...paragraphs,
  ]);
}
