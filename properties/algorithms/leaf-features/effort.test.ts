import { expect, it } from 'vitest';
import {
  memoryFor,
  precisionAfter,
} from '../../../src/algorithms/leaf-features/logistic-regression.ts';

it('solves more closely as the steps promise less, within limits', () => {
  expect([1, 1e-5, 1e-12].map(precisionAfter)).toEqual([1e-2, 1e-5, 1e-8]);
});

it('remembers no more products than are cheap, useful or allowed', () => {
  const rows = (count: number) => new Array(count).fill({ dense: [0, 0, 0], ones: [0, 1] });
  expect([memoryFor(rows(30), 10), memoryFor(rows(900), 10), memoryFor(rows(1e5), 400)]).toEqual([
    3, 10, 300,
  ]);
});
