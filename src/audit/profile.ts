import { majority } from '../equations/statistics/majority.ts';
import { roundedColumns } from '../model/precision.ts';
import type { SecondOrderModel } from '../model/second-order.ts';
import type { Columns } from '../numerics/vector.ts';
import type { Problem, RoundState } from './boosting/problem.ts';
import { CONVENTIONS } from './conventions.ts';
import type { Bug, KnownDeparture } from './departure.ts';
import { roundingIn, type Rounding } from './rounding.ts';
import { ownSampler, type SamplerMaker } from './second-order/draws.ts';
import type { Metrics } from './stopping/metrics.ts';
import type { CartDraws } from './cart/draws.ts';
import type { ProfileSummary } from './verdict.ts';

/**
 * All that an audit knows of a library. A library's own folder holds its profile.
 *
 * @see spec/audit.md#profiles
 */
export interface Profile extends Omit<ProfileSummary, 'departures'> {
  departures: readonly KnownDeparture[];
  /** The bugs that the model's release may have. */
  bugs: readonly Bug[];
  /** Whether it has boostref's generator, bins and tie order, so that its draws and regrown trees are known. */
  isReproducible: boolean;
  /** Whether it places a threshold midway between two values. */
  hasMidpoints: boolean;
  /** Where a split sends a missing value that it never saw. */
  missingSides: 'ours' | 'ours in single trees' | 'its own';
  chooseClass: (shares: readonly number[]) => number;

  /** Whether a leaf has 1 for its class and 0 for the others, in the place of their shares. */
  hasLabelLeaves?: boolean;
  /** Whether a caller can end its gradient boosting in any round, and leave no trace. */
  hasMonitors?: true;
  /** The unsupported setting under which it continues an earlier fit. */
  continuesBy?: string;
  /** How its seeds draw the rows and features of CART trees. */
  cartDraws?: CartDraws;

  // The rest is about second-order boosting.

  /** Its draws of rows and features. Unless it `isReproducible`, the model must confirm them. */
  sampler?: SamplerMaker;
  /** The draws of its other builds, which differ too seldom for confirmation to tell them apart. */
  otherSampler?: SamplerMaker;
  /** The parts of its arithmetic that do not round as `arithmetic` says. */
  rounding?: Partial<Rounding>;
  /** By how many roundings its scores may differ from the replay's; by default 2t + 1 in round t. */
  scoreRoundings?: (state: RoundState) => number;
  /** The precision in which it holds targets; by default double. */
  targets?: 'float32';
  /** What its bins share out evenly, if it always goes by `maxBin`. */
  binsShare?: 'weight' | 'rows';
  /** The start that it adds to its first trees, and does not store. */
  foldedStart?: (problem: Problem, scoreCount: number) => number[];
  /** The metrics by which it can stop early. */
  metrics?: Metrics;
  /** The features of validation rows, where it may watch them through the training rows' bins. */
  inTrainingBins?: (validation: Columns, training: Columns, model: SecondOrderModel) => Columns;
  /** Its own derivatives in a round: under a loss that has a corner, or for a ranker. */
  derivatives?: (model: SecondOrderModel, state: RoundState) => OwnDerivatives | undefined;
  /** Whether it may store 0 as the H of a root. */
  omitsRootCurvature?: true;
}

/** Each row's derivatives before its weight. */
export interface OwnDerivatives {
  gradient: (row: number) => number;
  curvature?: (row: number) => number;
  /** What its arithmetic may add to the error of either. */
  error?: (row: number) => number;
}

export const OWN_PROFILE: Profile = {
  library: 'boostref',
  features: 'double',
  arithmetic: 'double',
  departures: [],
  bugs: [],
  isReproducible: true,
  hasMidpoints: true,
  missingSides: 'ours',
  chooseClass: majority,
  sampler: ownSampler,
  binsShare: 'weight',
  // The replay's scores are the fit's to the bit, and each node is summed from its own rows.
  rounding: { scores: 0, sums: 0 },
};

/** A library that the audit does not know may settle what the mathematics leaves open, and nothing else. */
export const OTHER_PROFILE: Profile = {
  ...OWN_PROFILE,
  library: 'other',
  departures: CONVENTIONS,
  isReproducible: false,
  hasMidpoints: false,
  missingSides: 'its own',
  sampler: undefined,
  binsShare: undefined,
  rounding: {},
};

/** The same for its second-order models, which may state their precision. */
export function otherSecondOrderProfile({ precision = 'double' }: SecondOrderModel): Profile {
  return { ...OTHER_PROFILE, features: precision, arithmetic: precision, departures: [] };
}

export function summaryOf({ library, features, arithmetic, departures }: Profile): ProfileSummary {
  return { library, features, arithmetic, departures: departures.map(({ id }) => id) };
}

/** How each part of the library's second-order arithmetic rounds. */
export function roundingOf({ arithmetic, rounding }: Profile): Rounding {
  return { ...roundingIn(arithmetic), ...rounding };
}

/** By how many roundings the library's scores may differ from the replay's in a round. */
export function scoreRoundingsOf({ scoreRoundings }: Profile, state: RoundState): number {
  return scoreRoundings?.(state) ?? 2 * state.round + 1;
}

/** The departure by which the library counts rows of zero weight as rows, if it does. */
export function weightlessRowsDeparture({ departures }: Profile): KnownDeparture | undefined {
  return departures.find(({ countsWeightless }) => countsWeightless === 'rows');
}

/** The features as the library compares them with a threshold. */
export function columnsRead(profile: Profile, columns: Columns): Columns {
  return roundedColumns(profile.features, columns);
}
