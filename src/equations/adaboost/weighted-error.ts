import { logSumExp } from '../../numerics/summation.ts';
import { selectWhere, type Vector } from '../../numerics/vector.ts';

/**
 * ln ε, where ε = Σ D(i) over the rows that h gets wrong.
 *
 * A row's agreement y h is +1 where h is right and −1 where it is wrong.
 *
 * @see spec/adaboost.md#weighted-error
 */
export function logWeightedError(logWeights: Vector, agreements: Vector): number {
  return logSumExp(selectWhere(logWeights, agreements, -1));
}
