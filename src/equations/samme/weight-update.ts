import { logSumExp } from '../../numerics/summation.ts';
import { subtract, type Vector } from '../../numerics/vector.ts';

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
  const raised = raiseWrong(new Float64Array(logWeights), agreements, alpha);
  return subtract(logSumExp(raised), raised);
}

function raiseWrong(logWeights: Float64Array, agreements: Vector, alpha: number): Float64Array {
  for (let i = 0; i !== logWeights.length; i++)
    logWeights[i] += alpha * Number(agreements[i] === -1);
  return logWeights;
}
