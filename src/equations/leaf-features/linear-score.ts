import type { Vector } from '../../numerics/vector.ts';

/** A row as logistic regression sees it: its centred features z, and the places of the ones in φ. */
export interface LinearRow {
  dense: Vector;
  ones: readonly number[];
}

/**
 * The log-odds f = b + β·z + γ·φ, with all coefficients in one list: b, then β, then γ.
 *
 * @see spec/leaf-features.md#linear-score
 */
export function linearScore(coefficients: Vector, { dense, ones }: LinearRow): number {
  let score = coefficients[0];
  for (let j = 0; j < dense.length; j++) score += coefficients[1 + j] * dense[j];
  const firstLeaf = 1 + dense.length;
  for (let t = 0; t < ones.length; t++) score += coefficients[firstLeaf + ones[t]];
  return score;
}
