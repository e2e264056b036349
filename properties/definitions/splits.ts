import type { Rule } from '../../src/equations/cart/partition.ts';
import { weightOf, type Impurity, type Row } from './impurities.ts';

export const TIED = 1e-10;

export interface Candidate {
  feature: number;
  rule: Rule;
  left: Row[];
  right: Row[];
  gain: number;
}

/** Every split of the rows on every feature, in tie order, each scored from scratch. */
export function allSplits(rows: Row[], impurity: Impurity): Candidate[] {
  const cost = (side: Row[]) => (weightOf(side) / weightOf(rows)) * impurity(side);
  return rows[0].x.flatMap((_, feature) =>
    rulesFor(rows, feature).map((rule) => {
      const left = rows.filter(({ x }) => isLeft(rule, x[feature]));
      const right = rows.filter((row) => !left.includes(row));
      return { feature, rule, left, right, gain: impurity(rows) - cost(left) - cost(right) };
    }),
  );
}

/** The first candidate that is tied with the best, on the scale of the node's impurity. */
export function firstBest(candidates: Candidate[], impurity: number): Candidate | undefined {
  return tiedWithBest(candidates, impurity)[0];
}

function tiedWithBest(candidates: Candidate[], impurity: number): Candidate[] {
  const best = Math.max(...candidates.map(({ gain }) => gain));
  return candidates.filter(({ gain }) => gain >= best - TIED * impurity);
}

export function isLeft(rule: Rule, value: number): boolean {
  if (Number.isNaN(value)) return rule.kind === 'threshold' && rule.missing === 'left';
  return rule.kind === 'presence' || value <= rule.threshold;
}

function rulesFor(rows: Row[], feature: number): Rule[] {
  const present = rows.filter(({ x }) => !Number.isNaN(x[feature]));
  const values = [...new Set(present.map(({ x }) => x[feature]))].sort((a, b) => a - b);
  const thresholds = values.slice(1).map((upper, i) => values[i] / 2 + upper / 2);
  if (present.length === rows.length) {
    return thresholds.map((threshold) => {
      const left = weightOf(rows.filter(({ x }) => x[feature] <= threshold));
      const right = weightOf(rows.filter(({ x }) => x[feature] > threshold));
      return {
        kind: 'threshold',
        threshold,
        missing: right >= left * (1 - TIED) ? 'right' : 'left',
      };
    });
  }
  const bothWays = thresholds.flatMap((threshold): Rule[] => [
    { kind: 'threshold', threshold, missing: 'right' },
    { kind: 'threshold', threshold, missing: 'left' },
  ]);
  return present.length > 0 ? [...bothWays, { kind: 'presence' }] : [];
}
