import type { leafScore } from '../equations/second-order/leaf-score.ts';
import type { stepScore } from '../equations/second-order/step-score.ts';
import type { RoundLoss } from '../losses/loss.ts';
import type { Model } from '../model/model.ts';
import type { SecondOrderModel, SecondOrderSplit } from '../model/second-order.ts';
import type { Columns } from '../numerics/vector.ts';
import type { Problem, RoundState } from './boosting/problem.ts';
import type { ReplayedCartNode } from './cart/node.ts';
import type { CartTree } from './cart/tree.ts';
import type { DepartureName } from './log.ts';
import type { ReplayedSecondOrderNode, SecondOrderNodeRules } from './second-order/node.ts';
import type { NodeRules } from './tree/node.ts';
import type { Finding, KnownBug } from './verdict.ts';

/**
 * A named way in which a library departs from the equations. Each member says what the library
 * would have done at one step. The replay asks only after the equations have failed to give the
 * number found.
 *
 * @see spec/audit.md#departures
 */
export interface KnownDeparture extends DepartureName {
  atCartNode?: (node: ReplayedCartNode) => NodeRules;
  atSecondOrderNode?: (node: ReplayedSecondOrderNode) => SecondOrderNodeRules;
  /** Whether rows of zero weight still count as rows, or their classes as classes. */
  countsWeightless?: 'rows' | 'classes';
  /** Whether its search depends on every bin edge, so that some of the edges prove nothing. */
  needsAllBins?: true;

  /** Whether it draws a forest's rows with equal chances, and then gives them their weights. */
  weighsBags?: true;
  /** The weights that it hands to a weak learner, in place of these. */
  logWeights?: (logWeights: Float64Array) => Float64Array;
  /** Whether it gives this vote to a perfect learner. */
  givesPerfect?: (alpha: number) => boolean;
  /** The algorithm in which it keeps a learner that is no better than chance. */
  keepsUselessIn?: string;

  /** Other starts, losses and leaf values that it may use. */
  starts?: (problem: Problem, scoreCount: number) => number[][];
  losses?: (round: RoundState) => RoundLoss[];
  leaves?: (round: RoundState, rows: Int32Array) => number[];
  /** Its factor on a model's second derivatives, if it is another. The replay follows it, since the stored sums do. */
  curvatureFactor?: (model: SecondOrderModel) => number | undefined;
  /** Its score of a value that the bounds of a monotone constraint may have clipped. */
  boundedScore?: typeof stepScore;
  /** Whether it ignores those bounds in the score of the node that it splits. */
  freesNode?: true;
  /** Whether that score never exceeds G² / (H + λ), on which the ceilings rest. */
  keepsCeilings?: true;
  /** Whether it ends a fit at the first round in which no tree splits. */
  endsWhenIdle?: true;

  /** How it predicts differently from a finished model, if it does on these rows. */
  predicts?: (model: Model, columns: Columns) => Finding | undefined;
}

/**
 * A bug in some releases of a library. A model that shows it fails, and the report names it.
 *
 * @see docs/audit.md#known-bugs
 */
export interface Bug extends KnownBug {
  /** The first release that has it, and any first one that no longer does. */
  releases: [from: string, mended?: string];
  /** Those of a tree's findings that it explains. `findingsOf` replays the tree in another way. */
  inCartTree?: (
    tree: CartTree,
    findings: Finding[],
    findingsOf: (other: CartTree) => Finding[],
  ) => Finding[];
  /** How it trains a second-order model, if that model's settings would bring it out. */
  inSecondOrder?: (model: SecondOrderModel) => FaultySteps | undefined;
  /** Whether it lets such a model break its monotone constraints, though each step is right. */
  breaksConstraints?: (model: SecondOrderModel) => boolean;
  /** Whether it may have misplaced a split of such a model, given the split's feature. */
  misplaces?: (split: SecondOrderSplit, values: Float64Array, model: SecondOrderModel) => boolean;
}

/** Names a bug in those of some findings that name none yet. */
export function nameBug({ summary, versions }: Bug, findings: readonly Finding[]): void {
  for (const finding of findings) finding.bug ??= { summary, versions };
}

/** What a bug puts in place of the equations. */
export interface FaultySteps {
  bestStart?: (problem: Problem) => number[];
  /** The training scores to which the first trees are added. */
  trainingStart?: number[];
  leafScore?: typeof leafScore;
}

/** The rules that some departures have for one node, each under its departure's name. */
export function namedRules<Rules extends object>(
  departures: readonly KnownDeparture[],
  rulesOf: (departure: KnownDeparture) => Rules | undefined,
): (DepartureName & Rules)[] {
  const named: (DepartureName & Rules)[] = [];
  for (const departure of departures) {
    const rules = rulesOf(departure);
    // Every node asks, and a copy of its rules would take longer than making them.
    if (rules) named.push(Object.assign(rules, { id: departure.id, summary: departure.summary }));
  }
  return named;
}
