// What the replay of a tree asks of a criterion. CART and second-order boosting each answer in ranges.
import type { TrainingSet } from '../../algorithms/training-set.ts';
import type { Side } from '../../equations/cart/missing-side.ts';
import type { SecondOrderSplit } from '../../model/second-order.ts';
import type { Candidate } from '../../trees/candidates.ts';
import type { Wanted } from '../../trees/ceilings.ts';
import type { ScoredRows } from '../../trees/criteria/criterion.ts';
import type { ChildLimits } from '../../trees/cuts.ts';
import type { BinnedTable } from '../../trees/table.ts';
import type { Position } from '../../trees/walk.ts';
import type { DepartureName } from '../log.ts';
import { scaled, type Range } from '../range.ts';
import type { Effect } from '../verdict.ts';

/** A node of the model, with what its rows say about it. Gains and weights are in the search's units. */
export interface ReplayedNode extends ScoredRows {
  index: number;
  table: BinnedTable;
  /** What its own split does. A leaf has none. */
  division: Division | undefined;
  /** A gain times this is in the units of the report. */
  gainUnit: number;
  /** A reported gain times this is a decrease, which can be compared with another node's. */
  share: number;
  /** The difference within which a fit may take two of its gains as tied. */
  tie: number;
  isPure: boolean;
  /** Whether rounding leaves its ranges too wide to say anything. */
  isBlurred: boolean;
  departures: readonly NodeDeparture[];

  /** Whatever the model stores about it. */
  figures(): Figure[];
  /** The features that it drew, unless the library's draws are unknown. */
  drawnFeatures(): readonly number[] | undefined;
  /** The least that a child may hold. Given `beyondDoubt`, no rounding can make such a child too light. */
  leastChild(beyondDoubt: boolean): ChildLimits;
  /** For each feature, a gain that none of these candidates exceeds. They only save time. */
  ceilings(wanted: Wanted): Float64Array | undefined;
  /** True only if none of these candidates but its own split gains `floor`. That saves a search. */
  standsAlone?(wanted: Wanted, floor: number): boolean;
  /** The gain of a candidate, unless rounding may have kept it from the library. */
  gainOf(candidate: Candidate): Range | undefined;
  /** It may be a leaf unless some candidate surely gains more than this. ∞ if a stopping rule closes it. */
  gainToSplit(): number;
}

/** What a split of the model does to its node. Each pair is left, then right. */
export interface Division {
  /** The split, stated for the values in the table. */
  split: SecondOrderSplit;
  isCandidate: boolean;
  positions: readonly Position[];
  rows: [number, number];
  weights: [number, number];
  gain: Range;
  /** The criterion's own limits on it. */
  limits: Limit[];
  /** Where it sends values that the node lacks, if the library has a rule for that. */
  placement?: Figure;
}

/** A split that a node could surely have taken. */
export interface Alternative {
  candidate: Candidate;
  gain: Range;
}

/** The same from a library's own search. Few are ever written out as candidates. */
export interface OtherSplit {
  candidate: () => Candidate;
  gain: Range;
}

/** A number that the model may store, and the range in which it must then lie. */
export interface Figure {
  equation: string;
  message: string;
  found: number | undefined;
  range: Range;
  /** What a given error does to the predictions. By default they do not read it. */
  effect?: (error: number) => Effect;
  /** For a leaf's value, how it follows from its rows. */
  working?: () => LeafWorking;
  /** The departure that gives this number, if one does. */
  departure?: (found: number) => DepartureName | undefined;
}

export interface LeafWorking {
  /** The leaf's equation in numbers. */
  lines: string[];
  /** Where the value is linear in Σ w y over its rows, how far it moves for each unit of that. */
  slope?: { set: TrainingSet; k: number; perTarget: number };
}

/** A quantity, and the range in which a limit wants it. `allowed.value` is the limit itself. */
export interface Limit {
  message: string;
  found: Range;
  allowed: Range;
}

/**
 * What a library would have done at one node, where it departs from the equations. Gains are in
 * the units of the report.
 *
 * @see spec/audit.md#departures
 */
export interface NodeRules {
  skipsFeature?: (feature: number) => boolean;
  overlooks?: (candidate: Candidate) => boolean;
  /** The splits that it surely tries on a feature, with its gains, if they replace the spec's. */
  otherSplits?: (feature: number) => OtherSplit[] | undefined;
  /** How far its own arithmetic may put off the gain of the node's split or, given none, any gain. */
  gainError?: (division?: Division) => number;
  /** Whether it leaves the node unsplit, given the least that the best gain may be, and the error in that. */
  stops?: (gain: number, error: number) => boolean;
  /** The gain that it computes for the node's split, if that differs from the spec's. */
  gain?: () => Range | undefined;

  splitsPureNodes?: true;
  /** Whether it keeps the node's split, though that gains too little. */
  keepsWeakSplit?: (division: Division) => boolean;
  /** Whether its own count of rows allows the node's split; undefined where that cannot be known. */
  allowsSmallChild?: (division: Division) => boolean | undefined;
  /** Whether it may make a split that leaves one side without rows. */
  allowsEmptyChild?: boolean;
  /** Where it sends a missing value that the split never saw. */
  missingSide?: (division: Division) => Side;
}

export type NodeDeparture = DepartureName & NodeRules;

export function decreaseOf({ share, gainUnit }: ReplayedNode, gain: Range): Range {
  return scaled(gain, share * gainUnit);
}
