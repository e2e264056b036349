import fc from 'fast-check';
import { expect, it } from 'vitest';
import { showNearRows } from '../../src/numerics/near-rows.ts';
import { listOf } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';
import { total } from '../definitions/impurities.ts';

const tables = fc.integer({ min: 1, max: 9 }).chain((width) => {
  const table = listOf(listOf(fc.nat(4), width, width), 1, 20);
  return fc.tuple(table, table);
});

const columnsOf = (rows) => rows[0].map((_, j) => Float64Array.from(rows, (row) => row[j]));

/** The rows that each point is shown, if its reach is fixed after the first of them. */
function shown(rows: number[][], points: number[][], reach: number, leafSize?: number): number[][] {
  const all: number[][] = [];
  const seekerOf = (i: number) => {
    const seen: number[] = [];
    return {
      point: points[i],
      reach: Infinity,
      see(row: number) {
        seen.push(row);
        this.reach = reach;
      },
      end: () => (all[i] = seen),
    };
  };
  showNearRows(columnsOf(rows), columnsOf(points), seekerOf, leafSize);
  return all;
}

it(
  'shows each point the rows within its reach once, and after the first no other',
  forAll(
    tables,
    fc.nat(30),
    fc.constantFrom(1, 3, undefined),
    ([rows, points], reach, leafSize) => {
      const all = shown(rows, points, reach, leafSize);
      points.forEach((point, i) => {
        const [first, ...later] = all[i];
        const isWithin = (row) => total(point.map((x, j) => (x - rows[row][j]) ** 2)) <= reach;
        expect(later.sort((a, b) => a - b)).toEqual(
          [...rows.keys()].filter((row) => row !== first && isWithin(row)),
        );
      });
    },
  ),
);

it("starts in the point's own leaf, and goes outwards", () => {
  const line = [[0], [1], [2], [3]];
  expect(shown(line, [[2]], Infinity, 1)).toEqual([[2, 3, 1, 0]]);
  expect(shown(line, [[0.4]], Infinity, 1)).toEqual([[0, 1, 2, 3]]);
});

it('shows a row whose distance is lost in the rounding of its square', () => {
  for (let step = 1; step < 20; step++) {
    const point = [0.1 * step, 0.7, 0.3];
    expect(shown([[9, 9, 9], point], [point], 0)).toEqual([[0, 1]]);
  }
});
