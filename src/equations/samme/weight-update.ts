import { logSumExp } from '../../numerics/summation.ts';
import type { Vector } from '../../numerics/vector.ts';

/**
 * The next round's weights, as logarithms: D′(i) ∝ D(i) exp(α [h is wrong on row i]).
 *
 * @see spec/samme.md#weight-update
 */
export function sammeWeightUpdate(
  logWeights: Vector,
  agreements: Vector,
  alpha: number,
): Float64Array {
  const next = new Float64Array(logWeights);
  for (let i = 0; i !== next.length; i++) if (agreements[i] === -1) next[i] += alpha;
  const logTotal = logSumExp(next);
  for (let i = 0; i !== next.length; i++) next[i] -= logTotal;
  return next;
}
