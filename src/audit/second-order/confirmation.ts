// Another platform or release may draw otherwise from the same seed. So a finding that rests on
// recovered draws stands only if the model itself confirms them.
import { sum } from '../../numerics/summation.ts';
import type { Finding } from '../verdict.ts';
import type { TrustedDraws } from './draws.ts';
import { WRONG_COUNT } from '../wrong-data.ts';
import type { SecondOrderContext } from './problem.ts';
import { drawsFeatures } from './scope.ts';
import type { StoredTree } from './tree.ts';

/** The greatest chance that unrelated draws of features count as confirmed. */
const CHANCE = 1e-9;

/** Two gains that agree to five digits come from the same rows. */
const SAME_GAIN = 1e-5;

/** Other rows would hardly give this many splits their counts. */
const COUNTED_SPLITS = 10;

/** A round that was replayed on recovered draws, and all that it did not follow. */
export interface DrawnRound {
  trees: Pick<StoredTree, 'nodes' | 'featuresAt' | 'scope'>[];
  findings: Finding[];
}

/**
 * Which of the draws that a finished replay relied on the model confirms.
 *
 * @see spec/second-order.md#recovered-draws
 */
export function confirmedDraws(
  { model, problem, profile, log, draws }: SecondOrderContext,
  rounds: DrawnRound[],
): TrustedDraws {
  const faulty = log.findings.find(({ tree, round }) => tree !== undefined && round)?.round;
  if (profile.isReproducible || draws === 'none' || faulty === undefined) return draws;
  const { subsample = 1 } = { ...model.parameters.growth };
  const drewFeatures = draws !== 'rows' && drawsFeatures(model);
  if (drewFeatures && !confirmFeatures(rounds.slice(faulty - 1), model.features.length))
    return 'rows';
  const hasVariedCurvatures = faulty > 1 && problem.objective.form !== 'residual';
  const areConfirmed =
    subsample === 1 || confirmRows(rounds, rounds[faulty - 1], hasVariedCurvatures);
  return areConfirmed ? draws : 'none';
}

/**
 * Whether every split is on a drawn feature, and too many are for that to be chance. The rounds
 * before a finding show nothing, since a fit that is taken up again may start its generator anew.
 */
function confirmFeatures(rounds: DrawnRound[], featureCount: number): boolean {
  const logChances: number[] = [];
  for (const { nodes, featuresAt } of rounds.flatMap(({ trees }) => trees)) {
    const byFeature = new Map<number, number>();
    for (const [node, { split }] of nodes.entries()) {
      if (!split) continue;
      if (!featuresAt(node).includes(split.feature)) return false;
      byFeature.set(split.feature, Math.log(featuresAt(node).length / featureCount));
    }
    logChances.push(sum([...byFeature.values()]));
  }
  return sum(logChances) < Math.log(CHANCE);
}

/** Whether the first faulty round surely learned from the recovered rows. */
function confirmRows(
  rounds: DrawnRound[],
  faulty: DrawnRound,
  hasVariedCurvatures: boolean,
): boolean {
  const { trees, findings } = faulty;
  const isOfSums = ({ equation }: Finding): boolean => equation === 'second-order/sums';
  const atRoots = findings.filter(({ node }) => node === 0);
  if (
    haveTheirCounts(
      rounds.filter((round) => round.findings !== findings || round === rounds.at(-1)),
    )
  ) {
    return !atRoots.some(isOfCount);
  }
  if (atRoots.some(isOfSums)) return false;
  // Other rows often have the same count, but hardly ever the same sum of unequal terms.
  if (hasVariedCurvatures && trees.some(({ nodes: [root] }) => root.curvature)) return true;
  const hasAllSums = (round: DrawnRound): boolean =>
    round.trees.every(({ nodes }) => nodes.every(storesSums)) && !round.findings.some(isOfSums);
  if (rounds.length > 1 && rounds.every((round) => round === faulty || hasAllSums(round)))
    return true;
  return trees.some(({ nodes: [{ gain }], scope }, k) => {
    if (gain === undefined || !scope.covers.splits) return false;
    const under = (id: string): Finding | undefined =>
      atRoots.find(({ tree, equation }) => tree === k && equation === id);
    const greatest = Number(under('second-order/best-split')?.expected);
    return !under('second-order/split-gain') || Math.abs(greatest / gain - 1) < SAME_GAIN;
  });
}

/** Counts show the rows whatever the targets are, but it takes several to rule out chance. */
function haveTheirCounts(rounds: DrawnRound[]): boolean {
  const nodes = rounds.flatMap(({ trees }) => trees.flatMap((tree) => tree.nodes));
  const areStored = nodes.every(({ rows, split }) => rows !== undefined || !split);
  const splits = nodes.filter(({ split }) => split).length;
  return (
    areStored &&
    splits >= COUNTED_SPLITS &&
    !rounds.some(({ findings }) => findings.some(isOfCount))
  );
}

function isOfCount({ message }: Finding): boolean {
  return message === WRONG_COUNT;
}

function storesSums({ rows, curvature }: StoredTree['nodes'][number]): boolean {
  return (rows ?? curvature) !== undefined;
}
