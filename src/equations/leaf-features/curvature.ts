import type { Vector } from '../../numerics/vector.ts';
import { binomialCurvature } from '../losses/binomial/curvature.ts';
import { penalisedSum } from './gradient.ts';
import { linearScore } from './linear-score.ts';
import type { Example } from './objective.ts';

/**
 * The Hessian H = P + C Σ w L″(f) u uᵀ, as its diagonal and its product with any vector.
 *
 * With thousands of leaves, the matrix itself is too large to write out.
 *
 * @see spec/leaf-features.md#curvature
 */
export function objectiveCurvature(
  coefficients: Vector,
  rows: readonly Example[],
): { diagonal: Float64Array; times: (v: Vector) => Float64Array } {
  const h = rows.map((row) => row.cost * binomialCurvature(linearScore(coefficients, row)));
  const squares = rows.map(({ dense, ones }) => ({ dense: dense.map((z) => z * z), ones }));
  const units = coefficients.map(() => 1);
  return {
    diagonal: penalisedSum(units, squares, (_, i) => h[i]),
    times: (v) => penalisedSum(v, rows, (row, i) => h[i] * linearScore(v, row)),
  };
}
