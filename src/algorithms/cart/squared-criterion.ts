import { regionMean } from '../../equations/cart/region-value.ts';
import { squaredError } from '../../equations/cart/squared-error.ts';
import { squaredGain } from '../../equations/cart/squared-gain.ts';
import { weightedMean } from '../../equations/statistics/weighted-mean.ts';
import { sum } from '../../numerics/summation.ts';
import { NOISE } from '../../numerics/tolerances.ts';
import { largest, select, smallest } from '../../numerics/vector.ts';
import type { Criterion, Walk } from './criterion.ts';

/** Squared error: the criterion of regression trees, and of every tree in gradient boosting. */
export function squaredCriterion(targets: Float64Array): Criterion<number> {
  // Each row's w and w (y − c) lie side by side, so that one memory access finds both.
  const terms = new Float64Array(2 * targets.length);
  const room = new Float64Array(targets.length);
  const weightOf = (row: number): number => terms[2 * row];
  return (rows, weights) => {
    const values = select(targets, rows, room);
    const value = regionMean(values, weights);
    const [low, high] = [smallest(values), largest(values)];
    const spread = high - low;
    const isPure = spread <= NOISE * Math.max(high, -low);

    standardize(values, value, spread || 1);
    const weight = sum(weights);
    const centre = weightedMean(values, weights, weight);
    storeTerms(terms, rows, weights, values, centre);
    const impurity = squaredError(values, weights, weight, centre);
    const score = (walk: Walk, most: number): number => scoreWalk(walk, most, terms, weight);
    return { value, isPure, weight, impurity, unit: spread * spread, weightOf, score };
  };
}

/** Measured from the mean, in units of their spread, targets neither cancel nor underflow. */
function standardize(values: Float64Array, mean: number, spread: number): void {
  for (let i = 0; i !== values.length; i++) values[i] = (values[i] - mean) / spread;
}

function storeTerms(
  terms: Float64Array,
  rows: Int32Array,
  weights: Float64Array,
  values: Float64Array,
  centre: number,
): void {
  for (let i = 0; i !== rows.length; i++) {
    terms[2 * rows[i]] = weights[i];
    terms[2 * rows[i] + 1] = weights[i] * (values[i] - centre);
  }
}

function scoreWalk(
  walk: Walk,
  mostWeight: number,
  terms: Float64Array,
  nodeWeight: number,
): number {
  const { order, gains, first, end, step } = walk;
  let weight = 0;
  let deviation = 0;
  for (let i = first; i !== end; i += step) {
    weight += terms[2 * order[i]];
    // Equivalent mutant `-=`: only its square counts
    deviation += terms[2 * order[i] + 1];
    if (weight > mostWeight) return i;
    // Adding keeps a forbidden cut at −∞, without a branch that no processor could predict.
    if (weight > 0) gains[i] += squaredGain(deviation, weight, nodeWeight - weight);
  }
  return end;
}
