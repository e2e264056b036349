// A node's candidates, best first, under any criterion.
import { textFeatures } from '../../model/encoding.ts';
import { reaches } from '../../numerics/tolerances.ts';
import { anyRuleOf, type Candidate } from '../../trees/candidates.ts';
import { column, omission, paragraph, text } from '../document/document.ts';
import type { Block, PrintedColumn, Text } from '../document/document.ts';
import type { SplitRule } from '../wording.ts';
import { sidesOf, type NamedColumns } from './nodes.ts';

export interface RankedSplit {
  test: SplitRule;
  gain: number;
  isTied: boolean;
}

export interface BestSplits<Shown = RankedSplit> {
  /** Those tied with the best come first, in tie order, so the first is the one that was chosen. */
  best: Shown[];
  allowed: number;
  tied: number;
}

/**
 * Each split once. Where a text column has two values, both of its one-hot features part the rows
 * alike. The first in tie order stays, since it is the one that a tree takes.
 */
export function distinct(
  candidates: Candidate[],
  rows: Int32Array,
  named: NamedColumns,
): Candidate[] {
  const oneHot = named.encodings?.filter(({ kind }) => kind === 'one-hot') ?? [];
  const columnOf = new Map(
    oneHot.flatMap((encoding) => textFeatures(encoding).map(({ name }) => [name, encoding.column])),
  );
  const textColumns = named.features.map((name) => columnOf.get(name));
  const seen = new Set<string>();
  return candidates.filter((candidate) => {
    const { feature } = candidate;
    if (textColumns[feature] === undefined) return true;
    const sides = sidesOf(rows, { ...anyRuleOf(candidate), feature }, named.columns);
    const [smaller] = sides.sort((a, b) => a.length - b.length || a[0] - b[0]);
    const parting = `${smaller.join()} of ${textColumns[feature]}`;
    const isNew = !seen.has(parting);
    seen.add(parting);
    return isNew;
  });
}

/** The first few by gain. Those tied with the best, or with each other, stay in tie order. */
export function ranked(
  candidates: Candidate[],
  isTied: (candidate: Candidate) => boolean,
  scale: number,
  count: number,
): Candidate[] {
  const top: Candidate[] = [];
  for (const next of candidates) {
    const staysAhead = (other: Candidate): boolean =>
      isTied(other) || (!isTied(next) && reaches(other.gain, next.gain, scale));
    const place = top.findLastIndex(staysAhead) + 1;
    if (place < count) top.splice(place, 0, next);
    if (top.length > count) top.pop();
  }
  return top;
}

export function markColumn(best: readonly RankedSplit[]): PrintedColumn {
  return column('', best, ({ isTied }, rank) => (rank === 0 ? 'chosen' : isTied ? 'tied' : ''));
}

export function omittedCandidates({ best, allowed, tied }: BestSplits): Block[] {
  const hiddenTies = tied > best.length ? `, ${tied - best.length} of them tied with the best` : '';
  return omission(best.length, allowed, 'candidates', hiddenTies);
}

export function choice({ best, tied }: BestSplits, chosen: Text): Block {
  if (tied === 1) {
    return paragraph(text`No other split gains as much, so the node's rule is: ${chosen}.`);
  }
  const first = best[0].test.kind === 'category' ? 'shortest prefix' : 'lowest threshold';
  return paragraph(
    `There is a tie between ${tied} splits, and any of them would be right.`,
    text`The rule (cart/best-split) takes the lowest feature, then the ${first}: ${chosen}.`,
  );
}
