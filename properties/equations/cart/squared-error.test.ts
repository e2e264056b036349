import fc from 'fast-check';
import { expect, it } from 'vitest';
import { squaredError } from '../../../src/equations/cart/squared-error.ts';
import { weighted } from '../../arbitraries/numbers.ts';
import { line } from '../../arbitraries/tables.ts';
import { expectClose, forAll } from '../../assertions.ts';
import { IMPURITIES, rowsOf } from '../../definitions/impurities.ts';

it(
  'is half the expected squared distance between two rows',
  forAll(weighted(), ({ values, weights }) => {
    expectClose(
      squaredError(values, weights),
      IMPURITIES.squared(rowsOf(line(values, values, weights))),
    );
  }),
);

it(
  'keeps its digits far from 0',
  forAll(weighted(fc.nat(5)), ({ values, weights }) => {
    expectClose(
      squaredError(
        values.map((y) => 1e8 + y),
        weights,
      ),
      squaredError(values, weights),
    );
  }),
);

it('reads only the rows of its region', () => {
  expect(squaredError([1, 9, 5], [1, 7, 3], 4, 4, Int32Array.of(0, 2))).toBe(3);
});
