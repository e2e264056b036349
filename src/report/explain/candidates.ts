// A node's candidates, best first, under any criterion.
import { textFeatures } from '../../model/encoding.ts';
import { reaches, TIED } from '../../numerics/tolerances.ts';
import { anyRuleOf, type Candidate } from '../../trees/candidates.ts';
import type { Wanted } from '../../trees/ceilings.ts';
import type { ScoredRows } from '../../trees/criteria/criterion.ts';
import { bestCandidates } from '../../trees/search.ts';
import type { BinnedTable } from '../../trees/table.ts';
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

/** To show more than these, it is quicker to list all. */
const MOST_LEADS = 1000;

/** A node's search: how many candidates it allows, and among them all that could be shown. */
export function leadingCandidates(
  table: BinnedTable,
  region: ScoredRows,
  wanted: Wanted,
  { named, count, scale }: { named: NamedColumns; count: number; scale: number },
): { leading: Candidate[]; allowed: number } {
  const textColumns = textColumnsOf(named);
  /** The largest gains so far, ascending. */
  const leads = new Array<number>(count <= MOST_LEADS ? count : 0).fill(-Infinity);
  let unlisted = 0;
  function lists(feature: number, gain: number): boolean {
    // One-hot features may repeat each other, which only their rows show.
    if (textColumns[feature] !== undefined || leads.length === 0) return true;
    const isBehind = gain < leads[0] - 2 * TIED * scale;
    unlisted += Number(isBehind);
    if (gain > leads[0]) {
      leads.splice(leads.findLastIndex((lead) => lead < gain) + 1, 0, gain);
      leads.shift();
    }
    return !isBehind;
  }
  const listed = bestCandidates(table, region, { ...wanted, slack: Infinity, lists });
  const leading = distinct(listed, region.rows, named, textColumns);
  return { leading, allowed: leading.length + unlisted };
}

/** For each one-hot feature, the text column that it comes from. */
function textColumnsOf({ encodings = [], features }: NamedColumns): (string | undefined)[] {
  const oneHot = encodings.filter(({ kind }) => kind === 'one-hot');
  const columnOf = new Map(
    oneHot.flatMap((encoding) => textFeatures(encoding).map(({ name }) => [name, encoding.column])),
  );
  return features.map((name) => columnOf.get(name));
}

/**
 * Each split once. Where a text column has two values, both of its one-hot features part the rows
 * alike. The first in tie order stays, since it is the one that a tree takes.
 */
function distinct(
  candidates: Candidate[],
  rows: Int32Array,
  named: NamedColumns,
  textColumns: (string | undefined)[],
): Candidate[] {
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
