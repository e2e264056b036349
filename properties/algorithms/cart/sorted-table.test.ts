import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SortedTable } from '../../../src/algorithms/cart/sorted-table.ts';
import { goesLeft } from '../../../src/equations/cart/partition.ts';
import { ascendingOrder } from '../../../src/numerics/sorting.ts';
import { indices } from '../../../src/numerics/vector.ts';
import { listOf } from '../../arbitraries/numbers.ts';
import { forAll } from '../../assertions.ts';

const cell = fc.constantFrom(0, 1, 2, 3, NaN);
const side = fc.constantFrom('left', 'right');
const rules = fc.oneof(
  fc.record({ kind: fc.constant('threshold'), threshold: fc.nat(3), missing: side }),
  fc.record({ kind: fc.constant('presence') }),
  fc.record({
    kind: fc.constant('category'),
    categories: fc.subarray([0, 1, 2, 3]),
    listed: side,
    missing: side,
  }),
);

it(
  'gives each child the lists that sorting its rows afresh would give',
  forAll(listOf(fc.tuple(cell, cell, fc.boolean()), 1, 12), rules, (rows, rule) => {
    const columns = [0, 1].map((j) => Float64Array.from(rows, (row) => row[j]));
    const drawn = indices(rows.length).filter((row) => rows[row][2]);
    const table = new SortedTable(columns);
    table.divide(table.root(drawn), 1, rule).forEach((child, place) => {
      const all = drawn.filter((row) => goesLeft(rule, columns[1][row]) === (place === 0));
      const byFeature = columns.map((column) =>
        ascendingOrder(column).filter((row) => all.includes(row)),
      );
      expect(child).toEqual({ all, byFeature });
    });
  }),
);
