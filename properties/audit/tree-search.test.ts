// The audit's questions to the search, at a root with two equal features.
import { expect, it } from 'vitest';
import { bestAbove, bestIfSure, search } from '../../src/audit/tree/search.ts';
import { rootOf } from '../libraries/nodes.ts';

const ROWS = [-1, -1, 4].map((g, x) => ({ x, g }));
const rootNode = () => rootOf(ROWS, { edges: [0.5, 1.5] });

it('finds the best split of the features that a library does not skip', () => {
  const without = (...skipped: number[]) => {
    const departures = [{ skipsFeature: (feature) => skipped.includes(feature) }];
    return bestAbove(rootNode(), { features: [0, 1], departures }, 0)?.candidate.feature;
  };
  expect([without(), without(0), without(1), without(0, 1)]).toEqual([0, 1, 0, undefined]);
});

it('takes the first of the best of some candidates, if it lies above the floor', () => {
  const node = rootNode();
  const all = search(node, { features: [0, 1] }, { floor: 0, slack: Infinity });
  // The second cut gains 4/2 + 16 − 4/3.
  expect(bestIfSure(node, all, 16.6)?.candidate).toMatchObject({ feature: 0, edge: 1.5 });
  expect([bestIfSure(node, all, 16.7), bestIfSure(node, [], 0)]).toEqual([undefined, undefined]);
});
