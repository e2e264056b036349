import { missingSide } from '../../equations/cart/missing-side.ts';
import type { Rule, Side } from '../../equations/cart/partition.ts';
import { threshold } from '../../equations/cart/threshold.ts';
import { allowedCuts, type Sweep } from './allowed-cuts.ts';
import { sideWeight } from './criterion.ts';

/** Every way to split a node on one feature, in tie order. */
export interface Candidates {
  /** In the criterion's units; −∞ where there is no split, or the limits forbid it. */
  gains: Float64Array;
  ruleAt(candidate: number): Rule;
}

/** @see spec/cart.md#candidates */
export function candidatesOf(sweep: Sweep, buffer: Float64Array): Candidates {
  const { column, order } = sweep;
  const present = order.findLastIndex((row) => !Number.isNaN(column[row])) + 1;
  if (present < order.length) return candidatesWithMissing(sweep, present, buffer);
  const ruleAt = (cut: number): Rule => ({
    kind: 'threshold',
    threshold: thresholdAfter(cut, sweep),
    missing: heavierSide(cut, sweep),
  });
  return { gains: cutGains(sweep, buffer), ruleAt };
}

/**
 * Each threshold comes twice: with the missing rows on the right, where they already
 * are, then on the left. The cut after the last present row parts present from missing.
 */
function candidatesWithMissing(sweep: Sweep, present: number, buffer: Float64Array): Candidates {
  const { order } = sweep;
  const missing = order.length - present;
  const missingFirst = new Int32Array(order.length);
  missingFirst.set(order.subarray(present));
  missingFirst.set(order.subarray(0, present), missing);
  const toRight = cutGains(sweep, buffer).slice();
  const toLeft = cutGains({ ...sweep, order: missingFirst }, buffer).slice(missing);

  const gains = buffer.subarray(0, Math.max(0, 2 * present - 1));
  for (let i = 0; i !== gains.length; i++) gains[i] = (i % 2 === 0 ? toRight : toLeft)[i >> 1];
  const ruleAt = (i: number): Rule =>
    i === gains.length - 1
      ? { kind: 'presence' }
      : {
          kind: 'threshold',
          threshold: thresholdAfter(i >> 1, sweep),
          missing: i % 2 === 0 ? 'right' : 'left',
        };
  return { gains, ruleAt };
}

/**
 * The gain of cutting the ordered rows after each position, from running sums.
 *
 * The sums run in from both ends and meet in the middle, so they always cover the
 * lighter side, and the heavier one follows by a subtraction that cannot cancel.
 *
 * @see spec/cart.md#running-sums
 */
function cutGains(sweep: Sweep, buffer: Float64Array): Float64Array {
  const { order, region } = sweep;
  const gains = allowedCuts(sweep, buffer);
  const rightwards = { order, gains, first: 0, end: gains.length, step: 1 };
  const middle = region.score(rightwards, region.weight / 2);
  const rest = order.subarray(1);
  const leftwards = { order: rest, gains, first: gains.length - 1, end: middle - 1, step: -1 };
  region.score(leftwards, Infinity);
  return gains;
}

function thresholdAfter(cut: number, { column, order }: Sweep): number {
  return threshold(column[order[cut]], column[order[cut + 1]]);
}

function heavierSide(cut: number, { order, region }: Sweep): Side {
  const leftWeight = sideWeight(region, order.subarray(0, cut + 1));
  return missingSide(leftWeight, region.weight - leftWeight);
}
