import fc from 'fast-check';
import { expect, it } from 'vitest';
import { indices, tabulate } from '../../src/numerics/vector.ts';
import { derivativeTerms } from '../../src/trees/criteria/second-order.ts';
import { RoughSums } from '../../src/trees/rough-sums.ts';
import { BinnedTable } from '../../src/trees/table.ts';

const ROWS = 600;

/** Whole numbers, which add and subtract exactly. */
const termsOf = (shift: number) =>
  derivativeTerms(
    tabulate(ROWS, (row) => (row % 7) - shift),
    tabulate(ROWS, (row) => 1 + (row % 3)),
  );

const newTable = () => new BinnedTable([tabulate(ROWS, (row) => row % 2)]);

/** Each bin's H and G, row by row. The last bin is for missing values. */
function literalSums(rows: Int32Array) {
  const sums = [0, 0, 0, 0, 0, 0];
  for (const row of rows) {
    sums[2 * (row % 2)] += 1 + (row % 3);
    sums[2 * (row % 2) + 1] += (row % 7) - 3;
  }
  return sums;
}

it("gives each node its own rows' sums, in any order of asking, with more nodes than lists", () => {
  const asking = fc.array(fc.nat(), { minLength: 300, maxLength: 300 });
  const holds = fc.property(asking, (places) => {
    const [table, nodes] = [newTable(), [indices(ROWS)]];
    const sums = new RoughSums(table, nodes[0], termsOf(3));
    for (const rows of nodes) {
      if (rows.length < 8) continue;
      const cut = Math.floor(rows.length * (nodes.length % 4 === 1 ? 0.4 : 0.6));
      nodes.push(rows.subarray(0, cut), rows.subarray(cut));
      sums.divide(rows, nodes.at(-2), nodes.at(-1));
    }
    const asked = [...places.map((place) => nodes[place % nodes.length]), ...nodes];
    expect(asked.map((rows) => sums.of(rows).join())).toEqual(
      asked.map((rows) => literalSums(rows).join()),
    );
    expect(table.roughBins.spareLists).toHaveLength(64);
  });
  fc.assert(holds, { numRuns: 5 });
});

it('sums only the smaller child of a node whose sums it has', () => {
  const [table, root] = [newTable(), indices(ROWS)];
  const [summed, { sumsOf }] = [[], table.roughBins];
  table.roughBins.sumsOf = (rows) => (summed.push(rows.length), sumsOf(rows));
  const sums = new RoughSums(table, root, termsOf(3));
  const [left, right] = [root.subarray(0, 400), root.subarray(400)];
  const [first, second] = [left.subarray(0, 100), left.subarray(100)];
  sums.divide(root, left, right);
  sums.divide(left, first, second);
  for (const rows of [root, left, right, first, second]) sums.of(rows);
  expect(summed).toEqual([600, 200, 100]);
});

it('sums only the leaves of a tree that is known, in few lists', () => {
  const [table, root] = [newTable(), indices(ROWS)];
  const [summed, { sumsOf }] = [[], table.roughBins];
  table.roughBins.sumsOf = (rows) => (summed.push(rows.length), sumsOf(rows));
  const sums = new RoughSums(table, root, termsOf(3));
  function visit(rows: Int32Array) {
    if (rows.length > 100) {
      const children = [rows.subarray(0, rows.length / 2), rows.subarray(rows.length / 2)];
      children.forEach(visit);
      sums.join(rows, ...children);
    }
    expect([...sums.of(rows)]).toEqual(literalSums(rows));
  }
  visit(root);
  expect(summed).toEqual(Array(8).fill(75));
  expect(table.roughBins.spareLists).toHaveLength(4);
});

it('knows when a later tree has taken its room', () => {
  const table = newTable();
  const trees = [3, 4].map((shift) => new RoughSums(table, indices(ROWS), termsOf(shift)));
  expect(trees.map(({ areCurrent }) => areCurrent)).toEqual([false, true]);
});
