// The audit's questions to the one split search.
import { quoted } from '../../model/errors.ts';
import { sum } from '../../numerics/summation.ts';
import type { Candidate } from '../../trees/candidates.ts';
import type { Wanted } from '../../trees/ceilings.ts';
import type { ChildLimits } from '../../trees/cuts.ts';
import { bestCandidates } from '../../trees/search.ts';
import { short } from '../effects.ts';
import type { AuditLog } from '../log.ts';
import type { Range } from '../range.ts';
import type { Finding } from '../verdict.ts';
import type { Alternative, Division, NodeDeparture, ReplayedNode } from './node.ts';

/** The candidates that a node had. */
export interface Choice {
  features: readonly number[];
  /** Limits on a child, in place of the recorded ones. */
  least?: Partial<ChildLimits>;
  /** The departures to take into account. */
  departures?: readonly NodeDeparture[];
}

/** The features and the limits with which a search is made. */
export function wantedOf(
  node: ReplayedNode,
  { features, least, departures = [] }: Choice,
  beyondDoubt = false,
): Wanted {
  const hasOwnCount = departures.some(({ allowsSmallChild }) => allowsSmallChild);
  return {
    features,
    least: { ...node.leastChild(beyondDoubt), ...least, ...(hasOwnCount && { rows: 1 }) },
  };
}

/** The best candidates that gain at least `floor`, in plain arithmetic. */
export function search(
  node: ReplayedNode,
  choice: Choice,
  { floor, slack, beyondDoubt }: { floor: number; slack: number; beyondDoubt?: boolean },
): Candidate[] {
  const filters = choice.departures?.flatMap(({ overlooks }) => overlooks ?? []) ?? [];
  const wanted = wantedOf(node, choice, beyondDoubt);
  return bestCandidates(node.table, node, {
    features: wanted.features,
    least: wanted.least,
    ceilings: node.ceilings(wanted),
    floor,
    slack,
    firstOnly: slack === 0,
    rulesOnly: true,
    overlooks: filters.length > 0 ? (cut) => filters.some((filter) => filter(cut)) : undefined,
  });
}

/**
 * The best split whose whole range lies above `floor`. Only the best in plain arithmetic gets a range.
 *
 * @see spec/audit.md#splits
 */
export function bestAbove(
  node: ReplayedNode,
  choice: Choice,
  floor: number,
): Alternative | undefined {
  if (floor === Infinity) return undefined;
  const { departures = [] } = choice;
  const best = bestOfAny(node, choice, floor);
  // Whether a library skips a feature may take a search to tell, so only the best one is asked about.
  if (!best || !isSkipped(best.candidate.feature, departures)) return best;
  const features = choice.features.filter((j) => j !== best.candidate.feature);
  return bestAbove(node, { ...choice, features }, floor);
}

/** The same among the spec's candidates, and those that a library has in their place. */
function bestOfAny(node: ReplayedNode, choice: Choice, floor: number): Alternative | undefined {
  const rules = choice.departures?.flatMap(({ otherSplits }) => otherSplits ?? []) ?? [];
  if (rules.length === 0) return bestSearched(node, choice, floor);
  const replaced = choice.features.filter((j) => rules.some((splitsOf) => splitsOf(j)));
  const others = replaced.flatMap((j) => rules.flatMap((splitsOf) => splitsOf(j) ?? []));
  const other = surest(others.filter(({ gain }) => gain.low > floor));
  const features = choice.features.filter((j) => !replaced.includes(j));
  const searched = bestSearched(node, { ...choice, features }, other?.gain.low ?? floor);
  return searched ?? (other && { candidate: other.candidate(), gain: other.gain });
}

function bestSearched(node: ReplayedNode, choice: Choice, floor: number): Alternative | undefined {
  const best = search(node, choice, { floor, slack: 0 });
  const sure = bestIfSure(node, best, floor);
  if (best.length === 0 || sure) return sure;

  // Rounding leaves the very best in doubt. The best of some other feature may still be sure.
  const query = { floor, slack: 0, beyondDoubt: true };
  const bestOn = (j: number): Candidate[] => search(node, { ...choice, features: [j] }, query);
  return surest(choice.features.flatMap((j) => bestIfSure(node, bestOn(j), floor) ?? []));
}

/** The first of the best of some candidates, if its whole range lies above `floor`. */
export function bestIfSure(
  node: ReplayedNode,
  candidates: Candidate[],
  floor: number,
): Alternative | undefined {
  if (candidates.length === 0) return undefined;
  const candidate = candidates.reduce((best, next) => (next.gain > best.gain ? next : best));
  const gain = node.gainOf(candidate);
  return gain && gain.low > floor ? { candidate, gain } : undefined;
}

function surest<Split extends { gain: Range }>(splits: Split[]): Split | undefined {
  return splits.sort((a, b) => b.gain.low - a.gain.low).at(0);
}

function isSkipped(feature: number, departures: readonly NodeDeparture[]): boolean {
  return departures.some(({ skipsFeature }) => skipsFeature?.(feature));
}

/** Whether a split that the equations allow is still a candidate under these departures. That saves a search. */
export function isSeen({ candidate }: Alternative, departures: readonly NodeDeparture[]): boolean {
  const isLost = departures.some(
    ({ overlooks, otherSplits }) =>
      overlooks?.(candidate) === true || otherSplits?.(candidate.feature),
  );
  return !isLost && !isSkipped(candidate.feature, departures);
}

export function describe({ candidate }: Alternative, featureNames: readonly string[]): string {
  const { feature, lower, categories, missing } = candidate;
  const test = categories ? `in {${categories.left.join(', ')}}` : `≤ ${short(lower, 7)}`;
  return `${quoted(featureNames[feature])} ${test}${missing === 'left' ? ' or missing' : ''}`;
}

const SEARCH_RULES = ['skipsFeature', 'overlooks', 'otherSplits', 'gainError', 'stops'] as const;

/** The departures that change which split a library finds at a node: the first `count`, or all. */
export function searchDepartures(node: ReplayedNode, count?: number): NodeDeparture[] {
  return node.departures
    .filter((rules) => SEARCH_RULES.some((rule) => rules[rule]))
    .slice(0, count);
}

/** How far these departures may put off the gain of a node's split or, given none, any gain. */
export function gainError(departures: readonly NodeDeparture[], division?: Division): number {
  return sum(departures.map((departure) => departure.gainError?.(division) ?? 0));
}

/**
 * Runs a check by the equations. If that fails, departures add up in the profile's order, and the
 * one that tips the balance is named. `findingUnder` is told how many to take into account.
 *
 * @see spec/audit.md#departures
 */
export function checkWithDepartures(
  log: AuditLog,
  node: ReplayedNode,
  findingUnder: (count: number) => Finding | undefined,
): void {
  const byEquations = findingUnder(0);
  if (!byEquations) return;
  let byLibrary = byEquations;
  const departure = searchDepartures(node).find((_, position) => {
    const finding = findingUnder(position + 1);
    byLibrary = finding ?? byLibrary;
    return !finding;
  });
  log.record(departure ? byEquations : byLibrary, departure);
}
