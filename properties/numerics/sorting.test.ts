import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ascendingOrder, sortFirst } from '../../src/numerics/sorting.ts';
import { listOf, value } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';

it(
  'orders rows by value, missing values last, and equal values by row',
  forAll(listOf(fc.oneof(value, fc.constant(NaN)), 0, 12), (values) => {
    const ascending = [...new Set(Float64Array.from(values).sort())];
    const expected = ascending.flatMap((v) =>
      [...values.keys()].filter((row) => Object.is(values[row], v)),
    );
    expect([...ascendingOrder(values)]).toEqual(expected);
  }),
);

it(
  'orders doubles of any sign and size, and takes −0 for 0',
  forAll(listOf(fc.double({ noNaN: true }), 0, 12), (values) => {
    const expected = [...values.keys()].sort(
      (a, b) => Number(values[a] > values[b]) - Number(values[a] < values[b]),
    );
    expect([...ascendingOrder(values)]).toEqual(expected);
  }),
);

it('keeps the order of 0 and −0, parts neighbouring doubles, and puts NaN after ∞', () => {
  const values = [0, NaN, -0, Infinity, 1 + 2 ** -52, 1, 0, -1, -1 - 2 ** -52, -Infinity];
  expect([...ascendingOrder(values)]).toEqual([9, 8, 7, 0, 2, 6, 5, 4, 3, 1]);
});

const close = fc.constantFrom(0, -0, NaN, 1e-60, -1e-60, 1, 1 + 2 ** -52, 1e300, 2e300, -Infinity);

it(
  'orders many rows as comparing them does, where some round alike in 32 bits',
  forAll(listOf(fc.oneof(close, value, fc.double()), 64, 80), (values) => {
    const isAfter = (a, b) => Number(a > b || (Number.isNaN(a) && !Number.isNaN(b)));
    const expected = [...values.keys()].sort(
      (a, b) => isAfter(values[a], values[b]) - isAfter(values[b], values[a]),
    );
    expect([...ascendingOrder(values)]).toEqual(expected);
  }),
);

it('orders a list that is long enough for longer digits', () => {
  const values = Array.from({ length: 2000 }, (_, row) => Math.tan(row));
  expect([...ascendingOrder(values)]).toEqual(
    [...values.keys()].sort((a, b) => values[a] - values[b]),
  );
});

it(
  'sorts the first few numbers, and leaves the rest',
  forAll(listOf(fc.nat(50), 30, 40), fc.nat(30), (given, count) => {
    const numbers = Int32Array.from(given);
    sortFirst(count, numbers);
    expect([...numbers]).toEqual([
      ...given.slice(0, count).sort((a, b) => a - b),
      ...given.slice(count),
    ]);
  }),
);
