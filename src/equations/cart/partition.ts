import { categoryGoesLeft, categoryTest, sidesOfCodes } from './category-split.ts';
import type { CategoryRule } from './category-split.ts';
import type { Side } from './missing-side.ts';

/** Values up to the threshold go left, larger ones go right. */
export interface ThresholdRule {
  kind: 'threshold';
  threshold: number;
  /** Where a missing value goes. */
  missing: Side;
}

/** Present values go left, missing ones go right. */
export interface PresenceRule {
  kind: 'presence';
}

export type Rule = ThresholdRule | PresenceRule;

/**
 * Whether a value of the split's feature falls in R₁ = {x ≤ s} and not in R₂ = {x > s}.
 *
 * @see spec/cart.md#partition
 */
export function goesLeft(rule: Rule | CategoryRule, value: number): boolean {
  if (rule.kind === 'threshold') return isAtMost(value, rule.threshold, rule.missing === 'left');
  return rule.kind === 'presence' ? !Number.isNaN(value) : categoryGoesLeft(rule, value);
}

/** A missing value, NaN, fails every comparison. */
function isAtMost(value: number, threshold: number, orMissing: boolean): boolean {
  return orMissing ? !(value > threshold) : value <= threshold;
}

/**
 * Moves the rows of R₁ before those of R₂, keeping the order of each, and returns their number.
 *
 * The rows of R₂ wait in `spare`. Writing a row to both lists and advancing one avoids a branch
 * that no processor could predict.
 */
export function partition(
  rows: Int32Array,
  rule: Rule | CategoryRule,
  column: Float64Array,
  spare: Int32Array,
): number {
  const lefts =
    // Equivalent mutant `false`, `""`: it only saves time
    rule.kind === 'category'
      ? dealByCategory(rows, rule, column, spare)
      : dealByValue(rows, rule, column, spare);
  rows.set(spare.subarray(0, rows.length - lefts), lefts);
  return lefts;
}

function dealByValue(
  rows: Int32Array,
  rule: Rule,
  column: Float64Array,
  spare: Int32Array,
): number {
  let i = 0;
  let lefts = 0;
  // Equivalent mutant `false`, `""`, `{}`: it only saves time
  if (rule.kind === 'threshold') {
    i = rows.length - (rows.length % 4);
    lefts = dealByFours(rows, i, rule, column, spare);
  }
  for (; i !== rows.length; i++) {
    const row = rows[i];
    rows[lefts] = spare[i - lefts] = row;
    lefts += Number(goesLeft(rule, column[row]));
  }
  return lefts;
}

/** The same loop over the first rows, for a threshold. Four rows a turn take half the time. */
function dealByFours(
  rows: Int32Array,
  count: number,
  { threshold, missing }: ThresholdRule,
  column: Float64Array,
  spare: Int32Array,
): number {
  const orMissing = missing === 'left';
  let lefts = 0;
  for (let i = 0; i !== count; i += 4) {
    const a = rows[i];
    const b = rows[i + 1];
    const c = rows[i + 2];
    const d = rows[i + 3];
    const afterA = lefts + Number(isAtMost(column[a], threshold, orMissing));
    const afterB = afterA + Number(isAtMost(column[b], threshold, orMissing));
    const afterC = afterB + Number(isAtMost(column[c], threshold, orMissing));
    const afterD = afterC + Number(isAtMost(column[d], threshold, orMissing));
    rows[lefts] = spare[i - lefts] = a;
    rows[afterA] = spare[i + 1 - afterA] = b;
    rows[afterB] = spare[i + 2 - afterB] = c;
    rows[afterC] = spare[i + 3 - afterC] = d;
    lefts = afterD;
  }
  return lefts;
}

/** Reading a code's side from a list is several times as fast as any test. */
function dealByCategory(
  rows: Int32Array,
  rule: CategoryRule,
  column: Float64Array,
  spare: Int32Array,
): number {
  const [sides, isLeft] = [sidesOfCodes(rule), categoryTest(rule)];
  let lefts = 0;
  for (let i = 0; i !== rows.length; i++) {
    const row = rows[i];
    const value = column[row];
    const code = value & (sides.length - 1);
    rows[lefts] = spare[i - lefts] = row;
    // Equivalent mutant `false`: it only saves time
    lefts += code === value ? sides[code] : Number(isLeft(value));
  }
  return lefts;
}
