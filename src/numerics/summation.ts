import { exponentials, largest, type Vector } from './vector.ts';

/**
 * Σ values. What each addition rounds away is collected and added last, so the
 * error does not grow with the number of terms.
 *
 * @see spec/conventions.md#sums
 */
export function sum(values: Vector): number {
  const total = compensatedSum(values);
  // What an overflow has rounded away is NaN.
  return Number.isNaN(total) ? [...values].reduce((a, b) => a + b) : total;
}

function compensatedSum(values: Vector): number {
  let total = 0;
  let lost = 0;
  let whole = 0;
  for (let i = 0; i < values.length; i++) {
    const next = total + values[i];
    const absorbed = next - total;
    lost += total - (next - absorbed) + (values[i] - absorbed);
    total = next;
    // After the loop, this addition would keep the compiler from optimising a first long sum.
    whole = total + lost;
  }
  return whole;
}

/** The sum of all values but one. This is how 1 − p is taken, since subtracting would cancel. */
export function sumOfOthers(values: Vector, excluded: number): number {
  let total = 0;
  for (let k = 0; k < values.length; k++) if (k !== excluded) total += values[k];
  return total;
}

/** ln Σ exp(values), without overflow or underflow; −∞ for no values. Given `room`, it allocates nothing. */
export function logSumExp(values: Vector, room?: Float64Array): number {
  const shift = largest(values);
  if (shift === -Infinity) return shift;
  return shift + Math.log(sum(exponentials(values, shift, room)));
}
