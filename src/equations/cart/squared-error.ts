import { sum } from '../../numerics/summation.ts';
import { indices, type Vector } from '../../numerics/vector.ts';
import { weightedMean } from '../statistics/weighted-mean.ts';

/**
 * The impurity of a regression region: Σ w (y − c)² / Σ w, where c is its mean.
 *
 * Centring before squaring is what avoids cancellation. The region is all the rows unless some
 * are listed.
 *
 * @see spec/cart.md#squared-error
 */
export function squaredError(
  targets: Vector,
  weights: Vector,
  total = sum(weights),
  mean = weightedMean(targets, weights, total),
  region = indices(targets.length),
): number {
  return sumOfSquares(targets, weights, mean, region) / total;
}

function sumOfSquares(targets: Vector, weights: Vector, mean: number, region: Int32Array): number {
  let squares = 0;
  for (let i = 0; i !== region.length; i++) {
    const deviation = targets[region[i]] - mean;
    squares += weights[region[i]] * deviation * deviation;
  }
  return squares;
}
