/**
 * Two quantities are tied when they differ by no more than this share of their scale.
 *
 * @see spec/conventions.md#tolerances
 */
export const TIED = 1e-10;

/**
 * A difference under this share of the operands' magnitude is rounding noise.
 *
 * @see spec/conventions.md#tolerances
 */
export const NOISE = 1e-13;

/** Below this, a double is about to lose digits. */
export const TINY = 1e-300;

/** Whether `value` is at least `limit`, or tied with it on the given scale. */
export function reaches(value: number, limit: number, scale: number): boolean {
  return value >= leastTiedWith(limit, scale);
}

/** The least value that is tied with `limit`: by default, a positive one on its own scale. */
export function leastTiedWith(limit: number, scale?: number): number {
  return scale === undefined ? limit * (1 - TIED) : limit - TIED * scale;
}
