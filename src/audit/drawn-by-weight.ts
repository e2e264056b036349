import { resample } from '../equations/adaboost-r2/resample.ts';
import type { Context } from './context.ts';
import { rowsEffect } from './effects.ts';
import { sumTolerance } from './rounding.ts';
import { WRONG_DRAW } from './wrong-data.ts';

/**
 * Checks that these uniform numbers draw these places of the set, which ascend. A number within
 * rounding of the boundary between two rows may draw either.
 *
 * @see spec/audit.md#listed-rows
 */
export function checkDrawnByWeight(
  places: Int32Array,
  { weights, uniforms }: { weights: Float64Array; uniforms: Float64Array },
  where: { equation: string; round: number },
  { profile, log }: Context,
): void {
  const slack = sumTolerance(profile.arithmetic, weights.length * where.round);
  const [earliest, latest] = [-slack, slack].map((shift) =>
    resample(
      weights,
      uniforms.map((uniform) => uniform + shift),
    ),
  );
  const strays = earliest.filter((first, i) => !(first <= places[i] && places[i] <= latest[i]));
  if (strays.length === 0) return;
  log.record({
    ...where,
    message: WRONG_DRAW,
    expected: 'the rows that the seed draws',
    found: 'other rows',
    effect: rowsEffect(weights.length),
  });
}
