import type { Vector } from '../../numerics/vector.ts';

/**
 * A learner's vote at a point: a = Σ w [h is right] / Σ w, over the point's neighbours.
 *
 * @see spec/region-boost.md#local-accuracy
 */
export function localAccuracy(agreements: Vector, weights: Vector): number {
  let right = 0;
  let total = 0;
  for (let i = 0; i < weights.length; i++) {
    right += weights[i] * Number(agreements[i] === 1);
    total += weights[i];
  }
  return right / total;
}
