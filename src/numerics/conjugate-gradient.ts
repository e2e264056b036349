import { preconditioner, type Product } from './preconditioner.ts';
import { sum } from './summation.ts';
import { plusMultiple, tabulate } from './vector.ts';

/** A symmetric, positive definite matrix that is never written out. */
export interface Operator {
  diagonal: Float64Array;
  times: (vector: Float64Array) => Float64Array;
}

export function dot(a: Float64Array, b: Float64Array): number {
  return sum(tabulate(a.length, (i) => a[i] * b[i]));
}

/** The point a + t d. */
export function moved(from: Float64Array, length: number, direction: Float64Array): Float64Array {
  return plusMultiple(from, length, direction);
}

/** The share of the squared residual that a solve to about four digits leaves. */
export const SOLVED = 1e-8;

export interface Effort {
  /** The share of the squared residual that may be left. */
  left: number;
  /** Products of similar matrices, from earlier solves. This solve learns from them, and adds its own. */
  products: Product[];
  /** How many of the latest products are kept. */
  memory: number;
}

/**
 * Solves A x = b by conjugate gradients. Dividing by A's diagonal makes the steps the same in
 * whatever units the unknowns are.
 *
 * @see spec/leaf-features.md#solving
 */
export function conjugateGradient(
  { diagonal, times }: Operator,
  b: Float64Array,
  { left, products, memory }: Effort = { left: SOLVED, products: [], memory: 0 },
): Float64Array {
  const estimate = preconditioner(diagonal, [...products]);
  let solution: Float64Array = new Float64Array(b.length);
  let [residual, direction] = [b, estimate(b)];
  let size = dot(residual, direction);
  const enough = left * size;
  // Exact arithmetic needs one step for each unknown; rounding can ask for a few times more.
  for (let steps = 10 * b.length; steps > 0 && size > enough; steps--) {
    const image = times(direction);
    const curvature = dot(direction, image);
    if (products.push({ direction, image, curvature }) > memory) products.shift();
    solution = moved(solution, size / curvature, direction);
    residual = moved(residual, -size / curvature, image);
    const rest = estimate(residual);
    const nextSize = dot(residual, rest);
    direction = moved(rest, nextSize / size, direction);
    size = nextSize;
  }
  return solution;
}
