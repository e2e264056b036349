import fc from 'fast-check';
import { it } from 'vitest';
import { squaredDistances } from '../../src/equations/region-boost/distance.ts';
import { distancesTo } from '../../src/model/distances.ts';
import { listOf } from '../arbitraries/numbers.ts';
import { expectClose, forAll } from '../assertions.ts';

const starts = listOf(listOf(fc.constantFrom(0, 0, 1, -3, NaN), 3, 3), 2, 5);

it(
  'gives what the equation gives, however many features are 0',
  forAll(starts, fc.constantFrom(0, 70), (firstCells, zeros) => {
    const [point, ...rows] = firstCells.map((cells) => [...cells, ...new Array(zeros).fill(0)]);
    const columns = point.map((_, j) => Float64Array.from(rows, (row) => row[j]));
    const distanceTo = distancesTo(columns)(point);
    expectClose(
      rows.map((_, row) => distanceTo(row)),
      [...squaredDistances(point, columns)],
    );
  }),
);
