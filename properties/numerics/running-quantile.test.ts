import fc from 'fast-check';
import { expect, it } from 'vitest';
import { weightedQuantile } from '../../src/equations/statistics/weighted-quantile.ts';
import { runningQuantiles } from '../../src/numerics/running-quantile.ts';
import { listOf } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';

const weighted = listOf(fc.tuple(fc.nat(6), fc.constantFrom(0.1, 0.2, 0.3, 1)), 1, 12);

it(
  'is the weighted quantile of each start of the list',
  forAll(weighted, fc.constantFrom(0.25, 0.5, 1), (pairs, level) => {
    const [values, weights] = [pairs.map(([value]) => value), pairs.map(([, weight]) => weight)];
    expect([...runningQuantiles(values, weights, level)]).toEqual(
      values.map((_, i) =>
        weightedQuantile(values.slice(0, i + 1), weights.slice(0, i + 1), level),
      ),
    );
  }),
);

it('lets an infinite last weight decide', () => {
  expect([...runningQuantiles([1, 9, 7], [2, 1, Infinity], 0.5)]).toEqual([1, 1, 7]);
});
