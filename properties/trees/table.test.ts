import fc from 'fast-check';
import { expect, it } from 'vitest';
import { goesLeft } from '../../src/equations/cart/partition.ts';
import { ascendingOrder } from '../../src/numerics/sorting.ts';
import { indices, tabulate } from '../../src/numerics/vector.ts';
import { BinnedTable } from '../../src/trees/table.ts';
import { walk } from '../../src/trees/walk.ts';
import { listOf } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';
import { binCounts } from './nodes.ts';

const cell = fc.oneof(fc.nat(20), fc.constantFrom(0, 1, NaN));
const tables = listOf(fc.tuple(cell, cell, fc.boolean()), 1, 30).map((rows) => ({
  columns: [0, 1].map((j) => Float64Array.from(rows, (row) => row[j])),
  drawn: indices(rows.length).filter((row) => rows[row][2]),
}));

it(
  "puts equal values in one bin, in the values' order, and missing ones in a last bin",
  forAll(tables, binCounts, ({ columns }, count) => {
    const table = new BinnedTable(columns, { binsWanted: count });
    columns.forEach((values, j) => {
      const { firstBin, starts, order } = table.features[j];
      const binOf = (row) => table.bins[2 * row + j] - firstBin;
      order.forEach((row, place) => {
        expect(starts.findLastIndex((start) => start <= place)).toBe(binOf(row));
        expect(binOf(row) === starts.length - 1).toBe(Number.isNaN(values[row]));
        expect(binOf(values.indexOf(values[row])) === binOf(row)).toBe(!Number.isNaN(values[row]));
      });
    });
  }),
);

it('makes about as many bins as are wanted, and narrows them at both ends', () => {
  const [{ starts }] = new BinnedTable([tabulate(2000, (i) => i)], { binsWanted: 20 }).features;
  const sizes = starts.subarray(1).map((end, bin) => end - starts[bin]);
  expect(Math.abs(sizes.length - 22)).toBeLessThan(4);
  expect(sizes[0]).toBe(1);
  expect(Math.abs(Math.max(...sizes) - (Math.PI / 20) * 1000)).toBeLessThan(3);
  expect(sizes.at(-1)).toBeLessThan(60);
});

it(
  'sorts any rows as sorting them afresh would, and finds the missing ones among them',
  forAll(tables, ({ columns, drawn }) => {
    const table = new BinnedTable(columns);
    columns.forEach((values, j) => {
      expect(table.sort(drawn, j).slice(0, drawn.length)).toEqual(
        ascendingOrder(values).filter((row) => drawn.includes(row)),
      );
      expect(table.isMissingIn(drawn, j)).toBe(drawn.some((row) => Number.isNaN(values[row])));
      expect(table.hasMissing(j)).toBe(values.includes(NaN));
    });
  }),
);

const side = fc.constantFrom('left', 'right');
const rules = fc.oneof(
  fc.record({ kind: fc.constant('threshold'), threshold: fc.nat(20), missing: side }),
  fc.record({ kind: fc.constant('presence') }),
  fc.record({
    kind: fc.constant('category'),
    categories: fc.subarray([0, 1, 2, 3]),
    listed: side,
    missing: side,
  }),
);

it(
  "walks a tree in the order of its list, and gives each child its rule's rows",
  forAll(tables, rules, ({ columns, drawn }, rule) => {
    const split = { ...rule, feature: 1, left: 3, right: 1 };
    const seen = [];
    walk(new BinnedTable(columns), { rows: drawn }, ({ index, rows, depth, from }) => {
      seen.push([index, depth, from, rows.slice()]);
      return index === 0 ? { split, handedDown: 'note' } : undefined;
    });
    const going = (isLeft) => drawn.filter((row) => goesLeft(rule, columns[1][row]) === isLeft);
    expect(seen).toEqual([
      [0, 0, undefined, drawn],
      [1, 1, { handedDown: 'note', side: 'right' }, going(false)],
      [3, 1, { handedDown: 'note', side: 'left' }, going(true)],
    ]);
  }),
);
