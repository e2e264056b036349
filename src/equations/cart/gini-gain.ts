import type { Vector } from '../../numerics/vector.ts';
import { squaredGain } from './squared-gain.ts';

/**
 * A split's gain under Gini impurity, from one side's running sums: G = Σ S_k² / (W₁ W₂).
 *
 * S_k = m_k − W₁ p_k is that side's excess of class k over its share of the node. The S_k sum
 * to 0, which gives the heaviest class's without a subtraction that could cancel.
 *
 * @see spec/cart.md#gini-gain
 */
export function giniGain(
  masses: Vector,
  shares: Vector,
  heaviest: number,
  weight: number,
  otherWeight: number,
): number {
  let gain = 0;
  let excessOfOthers = 0;
  for (let k = 0; k < masses.length; k++) {
    if (k === heaviest) continue;
    const excess = masses[k] - weight * shares[k];
    // Equivalent mutant `-=`: only its square counts
    excessOfOthers += excess;
    gain += squaredGain(excess, weight, otherWeight);
  }
  return gain + squaredGain(excessOfOthers, weight, otherWeight);
}
