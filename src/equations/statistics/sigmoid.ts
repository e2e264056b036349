/**
 * σ(x) = 1 / (1 + e⁻ˣ) = eˣ / (eˣ + 1).
 *
 * Each sign of x takes the form whose exponential cannot overflow.
 *
 * @see spec/statistics.md#sigmoid
 */
export function sigmoid(x: number): number {
  const power = Math.exp(-Math.abs(x));
  // Equivalent mutant `x <= 0`: at 0 the power is 1
  return (x < 0 ? power : 1) / (1 + power);
}
