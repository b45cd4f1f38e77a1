// The rules, with pictures.

import { openDialog } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import { ANIMALS } from '../game/notation.js';
import { tile } from '../ui/pictures.js';
import { animalName, say } from '../ui/words.js';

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
