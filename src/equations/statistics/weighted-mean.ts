import { sum } from '../../numerics/summation.ts';
import type { Vector } from '../../numerics/vector.ts';

/**
 * The weighted mean: Σ w v / Σ w.
 *
 * The mean deviation from a first estimate corrects its rounding, so that equal
 * values have exactly themselves as their mean.
 *
 * @see spec/statistics.md#weighted-mean
 */
export function weightedMean(values: Vector, weights: Vector, total = sum(weights)): number {
  const estimate = meanDeviation(0, values, weights, total);
  return estimate + meanDeviation(estimate, values, weights, total);
}

function meanDeviation(centre: number, values: Vector, weights: Vector, total: number): number {
  let mean = 0;
  for (let i = 0; i < values.length; i++) mean += (weights[i] / total) * (values[i] - centre);
  return mean;
}
