/**
 * ∂²L/∂f² = p (1 − p) = σ(f) σ(−f) = e^−|f| / (1 + e^−|f|)².
 *
 * @see spec/losses/binomial.md#curvature
 */
export function binomialCurvature(score: number): number {
  const power = Math.exp(-Math.abs(score));
  return power / (1 + power) / (1 + power);
}
