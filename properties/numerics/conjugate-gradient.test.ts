import { expect, it } from 'vitest';
import { conjugateGradient, dot } from '../../src/numerics/conjugate-gradient.ts';
import { listOf, scale, value } from '../arbitraries/numbers.ts';
import { expectClose, forAll } from '../assertions.ts';

/** The operator of a matrix, which counts its products. */
function operatorOf(matrix: number[][]) {
  const operator = {
    products: 0,
    diagonal: Float64Array.from(matrix, (row, i) => row[i]),
    times(vector: Float64Array) {
      operator.products++;
      return Float64Array.from(matrix, (row) => dot(Float64Array.from(row), vector));
    },
  };
  return operator;
}

const MATRIX = [
  [4, 1, -1],
  [1, 3, 2],
  [-1, 2, 5],
];

it(
  'solves n equations in n steps, whatever the units of the unknowns',
  forAll(listOf(value, 3, 3), listOf(scale, 3, 3), (answer, units) => {
    const matrix = MATRIX.map((row, i) => row.map((entry, j) => entry * units[i] * units[j]));
    const b = operatorOf(matrix).times(Float64Array.from(answer, (x, j) => x / units[j]));
    const operator = operatorOf(matrix);
    expectClose(
      [...conjugateGradient(operator, b)].map((x, j) => x * units[j]),
      answer,
      1e-2,
    );
    expect(operator.products).toBeLessThanOrEqual(3);
  }),
);

it('takes no step when b is 0', () => {
  expect([...conjugateGradient(operatorOf(MATRIX), new Float64Array(3))]).toEqual([0, 0, 0]);
});

it('gives up after ten steps for each unknown', () => {
  const unsymmetric = operatorOf([
    [1, 3],
    [-3, 1],
  ]);
  conjugateGradient(unsymmetric, Float64Array.of(1, 2));
  expect(unsymmetric.products).toBe(20);
});

it('stops sooner when more of the residual may be left', () => {
  const operator = operatorOf(MATRIX);
  conjugateGradient(operator, Float64Array.of(1, 2, 3), { left: 0.5, products: [], memory: 0 });
  expect(operator.products).toBe(1);
});

it('keeps its latest products, and with enough of them solves again in one step', () => {
  const [short, long] = [2, 3].map((memory) => ({ left: 1e-8, products: [], memory }));
  for (const effort of [short, long]) {
    conjugateGradient(operatorOf(MATRIX), Float64Array.of(1, 2, 3), effort);
  }
  expect(short.products).toEqual(long.products.slice(1));
  const operator = operatorOf(MATRIX);
  expectClose(conjugateGradient(operator, Float64Array.of(4, 1, -1), long), [1, 0, 0]);
  expect(operator.products).toBe(1);
});
