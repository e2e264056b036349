import { sum, sumOfOthers } from '../../numerics/summation.ts';
import { largest, type Vector } from '../../numerics/vector.ts';

/**
 * Entropy in bits, from each class's weight: −Σ p_k log₂ p_k, with 0 log 0 = 0.
 *
 * For the heaviest class ln p is ln(1 − the other shares), which keeps its digits
 * when p is nearly 1.
 *
 * @see spec/cart.md#entropy
 */
export function entropy(masses: Vector): number {
  const total = sum(masses);
  const heaviest = masses.indexOf(largest(masses));
  let nats = 0;
  for (let k = 0; k !== masses.length; k++) {
    const share = masses[k] / total;
    if (k === heaviest) nats -= share * Math.log1p(-sumOfOthers(masses, k) / total);
    else if (share > 0) nats -= share * Math.log(share);
  }
  return nats / Math.LN2;
}
