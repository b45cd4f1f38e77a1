// The page's pure functions, on seeded random studies. These need no browser.
import { expect, test } from '@playwright/test';
import { readLink, studyLink } from '../../src/web/page/game/link.js';
import { childrenIn, isTree, mainLine, movesOf, pathTo } from '../../src/web/page/game/tree.js';
import * as actions from '../../src/web/page/state/study.js';
import { inTurn } from '../../src/web/page/state/world.js';
import { seeded } from './random.js';

// They know no rule, so any moves will do.
const MOVES = ['2c2b', '1d1c', 'C*3b', '2b2a+'];
const COMMENTS = ['a & b=c', 'żółć #1\n+100%', '{}'];

const line = ({ tree }, node) => movesOf(tree, pathTo(tree, node)).join(' ');
const everything = (study) =>
  new Set(
    study.tree.flatMap(({ comment }, node) => [line(study, node), `${line(study, node)} ${comment ?? ''}`.trim()]),
  );
/** The tree with the order of its side lines, but not of its list. */
const nested = (tree, node = 0) => [
  tree[node].move,
  tree[node].comment,
  ...childrenIn(tree)[node].map((child) => nested(tree, child)),
];

for (const wasPlayed of [false, true]) {
  test(`no action but Delete takes anything from a study that was ${wasPlayed ? 'played' : 'entered'}`, () => {
    for (let seed = 1; seed <= 40; seed++) {
      const { pick } = seeded(seed);
      const start = { ...actions.FRESH_STUDY, ...readLink('v=1&variant=dobutsu&moves=2c2b.1d1c&first=Ala'), wasPlayed };
      let world = { study: start, notices: [] };
      for (let step = 0; step < 60; step++) {
        const before = world.study;
        const text = `${before.tree[before.at].comment ?? ''}${pick(COMMENTS)}`;
        const choices = {
          play: actions.play([pick(MOVES)]),
          playTwo: actions.play([pick(MOVES), pick(MOVES)]),
          goTo: actions.goTo(pick([...before.tree.keys()])),
          leave: actions.leaveSideLines,
          promote: actions.promote,
          delete: actions.deleteLine,
          comment: inTurn(actions.openComment, actions.changeDialog({ text }), actions.closeDialog),
        };
        const name = pick(Object.keys(choices));
        world = { ...world, ...choices[name](world, step) };
        const { study } = world;
        const facts = {
          isSound: isTree(study.tree) && actions.isStudy(JSON.parse(JSON.stringify(study))),
          // The store keeps the earlier state whenever this does not hold.
          holdsOnlyIfWhole:
            !actions.holdsStudy(study, before) ||
            [...everything(before)].every((part) => [...everything(study)].some((known) => known.startsWith(part))),
          keepsAll: name === 'delete' || actions.holdsStudy(study, before),
          staysPut: !['promote', 'comment'].includes(name) || line(study, study.at) === line(before, before.at),
          keepsGame:
            !wasPlayed ||
            name === 'promote' ||
            line(study, mainLine(study.tree).at(-1)) === line(before, mainLine(before.tree).at(-1)),
        };
        const broken = Object.keys(facts).filter((fact) => !facts[fact]);
        if (broken.length > 0) expect(broken, `seed ${seed}, step ${step}: ${name}`).toEqual([]);
      }
      const linked = readLink(studyLink(world.study).replace('#study?', ''));
      expect(nested(linked.tree), `seed ${seed}`).toEqual(nested(world.study.tree));
      expect([linked.first, line(linked, linked.at)]).toEqual(['Ala', line(world.study, world.study.at)]);
    }
  });
}

test('a link that needs nothing new is of version 1, which older boards open', () => {
  const query = 'v=1&variant=dobutsu&moves=2c2b.1a2b&first=Ala&result=1-0&ply=1';
  expect(studyLink(readLink(query))).toBe(`#study?${query}`);
});

test('a line that would pass the limit is refused whole, with a notice', () => {
  const study = {
    ...actions.FRESH_STUDY,
    ...readLink(`v=1&variant=dobutsu&moves=${Array(999).fill('2c2b').join('.')}`),
  };
  expect(actions.play(['1d1c', '1d1c'])({ study, notices: [] })).toEqual({ notices: [{ id: 'page_tree_full' }] });
  expect(actions.play(['1d1c'])({ study, notices: [] }).study.at).toBe(1000);
});
