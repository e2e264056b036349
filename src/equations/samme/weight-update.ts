import { logSumExp } from '../../numerics/summation.ts';
import { subtract, type Vector } from '../../numerics/vector.ts';

/**
 * The next round's weights, as logarithms: D′(i) ∝ D(i) exp(α [h is wrong on row i]).
 *
 * The raised weights sum to Z exp(α/2), where Z is AdaBoost's at α/2. Training passes ln Z.
 *
 * @see spec/samme.md#weight-update
 */
export function sammeWeightUpdate(
  logWeights: Vector,
  agreements: Vector,
  alpha: number,
  logZ?: number,
): Float64Array {
  const raised = raiseWrong(new Float64Array(logWeights), agreements, alpha);
  return subtract(logZ === undefined ? logSumExp(raised) : logZ + alpha / 2, raised);
}

function raiseWrong(logWeights: Float64Array, agreements: Vector, alpha: number): Float64Array {
  for (let i = 0; i !== logWeights.length; i++)
    logWeights[i] += alpha * Number(agreements[i] === -1);
  return logWeights;
}
