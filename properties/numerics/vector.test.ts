import { expect, it } from 'vitest';
import {
  indices,
  largest,
  magnitude,
  rowOf,
  select,
  smallest,
  tabulate,
} from '../../src/numerics/vector.ts';
import { listOf, value } from '../arbitraries/numbers.ts';
import { forAll } from '../assertions.ts';

it(
  'finds the ends of the sorted values',
  forAll(listOf(value), (values) => {
    const sorted = values.toSorted((a, b) => a - b);
    expect([smallest(values), largest(values)]).toEqual([sorted[0], sorted.at(-1)]);
    expect(magnitude(values)).toBe(largest(values.map(Math.abs)));
  }),
);

it('has ends for no values that any value would replace', () => {
  expect([smallest([]), largest([])]).toEqual([Infinity, -Infinity]);
});

it('asks for each entry once, in order', () => {
  const asked: number[] = [];
  expect([...tabulate(3, (i) => 10 * asked.push(i))]).toEqual([10, 20, 30]);
  expect(asked).toEqual([...indices(3)]);
});

it('reads rows in the order given, and a row across columns', () => {
  expect([...select([5, 6, 7], Int32Array.of(2, 0, 2))]).toEqual([7, 5, 7]);
  expect(rowOf([Float64Array.of(1, 2), Float64Array.of(3, 4)], 1)).toEqual([2, 4]);
});
