import fc from 'fast-check';
import { expect, it } from 'vitest';
import { indices, tabulate } from '../../src/numerics/vector.ts';
import { growTree } from '../../src/trees/cart.ts';
import { SortedLists } from '../../src/trees/sorted-lists.ts';
import { BinnedTable } from '../../src/trees/table.ts';
import { childPositions, rootPosition } from '../../src/trees/walk.ts';
import { listOf } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';
import { rootOf } from './nodes.ts';

const cell = fc.oneof(fc.nat(9), fc.constant(NaN));

it(
  'gives each node its rows in the order of each feature, in any order of asking',
  forAll(listOf(fc.tuple(cell, cell, cell), 2, 20), fc.array(fc.nat()), (rows, asked) => {
    const table = new BinnedTable([0, 1, 2].map((j) => Float64Array.from(rows, (x) => x[j])));
    const lists = (table.sortedLists = new SortedLists(table));
    const nodes = [rootPosition({ rows: indices(rows.length) })];
    for (const node of nodes) {
      const rule = { kind: 'threshold', threshold: 2 + node.depth, missing: 'left' };
      if (node.depth < 4) nodes.push(...childPositions(table, node, node.depth % 3, rule));
    }
    for (const { rows } of [...asked.map((place) => nodes[place % nodes.length]), ...nodes]) {
      const first = lists.firstOf(rows);
      const sorted = table.features.flatMap(({ order }) => [
        ...order.filter((row) => rows.includes(row)),
      ]);
      expect([...lists.cells.subarray(first, first + 3 * rows.length)]).toEqual(sorted);
    }
  }),
);

it('sorts a deep tree once, and after that only the feature that wins', () => {
  const features = Array.from({ length: 12 }, (_, i) => [5, 7, 11].map((step) => (step * i) % 13));
  const targets = tabulate(12, (i) => Math.sin(i * i));
  const { table, task, limits } = rootOf({ features, targets }, 'squared', 1000);
  const [sorted, sort] = [[], table.sort.bind(table)];
  table.sort = (rows, feature) => (sorted.push(feature), sort(rows, feature));
  const splits = growTree(table, task, limits).nodes.filter(({ split }) => split);
  expect(sorted.length).toBeLessThanOrEqual(3 + splits.length);
});
