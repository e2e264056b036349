import fc from 'fast-check';
import { expect, it } from 'vitest';
import { byMeanTerm, nearRowSearch } from '../../src/numerics/near-rows.ts';
import { listOf } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';
import { total } from '../definitions/impurities.ts';

const tables = fc
  .integer({ min: 1, max: 9 })
  .chain((width) => listOf(listOf(fc.nat(4), width, width), 2, 30));

/** The rows that a search shows, if the reach is fixed after the first of them. */
function shown(rows: number[][], point: number[], reach: number, leafSize?: number): number[] {
  const columns = point.map((_, j) => Float64Array.from(rows, (row) => row[j]));
  const seen: number[] = [];
  nearRowSearch(columns, leafSize)(point, (row) => (seen.push(row), reach));
  return seen;
}

it(
  'shows each row within reach once, and after the first no other',
  forAll(
    tables,
    fc.nat(30),
    fc.constantFrom(1, 3, undefined),
    ([point, ...rows], reach, leafSize) => {
      const [first, ...later] = shown(rows, point, reach, leafSize);
      const isWithin = (row: number) =>
        total(point.map((x, j) => (x - rows[row][j]) ** 2)) <= reach;
      expect(later.sort((a, b) => a - b)).toEqual(
        [...rows.keys()].filter((row) => row !== first && isWithin(row)),
      );
    },
  ),
);

it("starts in the point's own leaf, and goes outwards", () => {
  const line = [[0], [1], [2], [3]];
  expect(shown(line, [2], Infinity, 1)).toEqual([2, 3, 1, 0]);
  expect(shown(line, [0.5], Infinity, 1)).toEqual([0, 1, 2, 3]);
});

it('takes the features by their mean term, the largest first', () => {
  const moments = [
    { mean: 1, variance: 0 },
    { mean: 3, variance: 5 },
    { mean: 0, variance: 0.5 },
    { mean: 6, variance: 0 },
  ];
  expect(byMeanTerm([3, 3, 2, 3], moments)).toEqual([3, 1, 2, 0]);
});

it('counts every term of a wide row once', () => {
  const point = Array.from({ length: 17 }, (_, j) => j + 1);
  const rows = [point, point.map((x) => x + 1), point.map((x, j) => x + 1 + Number(j === 0))];
  expect(shown(rows, point, 17)).toEqual([0, 1]);
});
