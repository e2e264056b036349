// The nodes of a second-order tree, each brought to the real search.
import type { SecondOrderNode } from '../../../model/second-order.ts';
import { reaches, TIED } from '../../../numerics/tolerances.ts';
import { largest } from '../../../numerics/vector.ts';
import { anyRuleOf, gainsOf, type Candidate } from '../../../trees/candidates.ts';
import { derivativeTerms, SecondOrderRegion } from '../../../trees/criteria/second-order.ts';
import { childRegions, leastChild } from '../../../trees/second-order.ts';
import { walk } from '../../../trees/walk.ts';
import type { SplitRule } from '../../wording.ts';
import { leadingCandidates, ranked, type BestSplits, type RankedSplit } from '../candidates.ts';
import { routeTo, sidesOf, type PlacedNode } from '../nodes.ts';
import type { Step } from './fit.ts';

export interface SummedNode extends PlacedNode {
  node: SecondOrderNode;
  region: SecondOrderRegion;
}

export interface SummedSplit extends RankedSplit {
  children: SecondOrderRegion[];
  /** For a split between categories, all of the node's, in their order. */
  categories?: number[];
  /** Whether it gains more than γ. */
  pays: boolean;
}

export function summedNodes(step: Step): SummedNode[] {
  const { table, growth, round, k } = step;
  const [{ nodes }, { gradients, curvatures }] = [round.trees[k], round.derivatives[k]];
  const root = new SecondOrderRegion(round.sample, derivativeTerms(gradients, curvatures), growth);
  const all: SummedNode[] = [];
  walk<[SummedNode, SecondOrderRegion[]]>(table, { rows: round.sample }, ({ index, from }) => {
    const [parent, siblings] = from?.handedDown ?? [undefined, [root]];
    const region = siblings[from?.side === 'right' ? 1 : 0];
    const route = routeTo(parent, from?.side, table.columns);
    const summed = { index, node: nodes[index], rows: region.rows, region, ...route };
    all.push(summed);
    const { split } = summed.node;
    return split && { split, handedDown: [summed, childrenOf(region, split, step)] };
  });
  return all;
}

/** The best of all the splits that the limits and the constraints allow, whatever they gain. */
export function bestSplits(
  { region }: SummedNode,
  step: Step,
  count: number,
): BestSplits<SummedSplit> {
  const { table, growth, round, k } = step;
  const wanted = { features: round.features[k], least: leastChild(growth) };
  const shown = { named: step.named, count, scale: region.scale };
  const { leading, allowed } = leadingCandidates(table, region, wanted, shown);
  const bestGain = largest(gainsOf(leading));
  const pays = ({ gain }: Candidate): boolean => gain >= growth.gamma + TIED * region.scale;
  const isTied = (candidate: Candidate): boolean =>
    pays(candidate) && reaches(candidate.gain, bestGain, region.scale);
  const best = ranked(leading, isTied, region.scale, count).map((candidate) => {
    const { feature, gain, categories } = candidate;
    const test = { ...anyRuleOf(candidate), feature };
    return {
      ...{ test, gain, isTied: isTied(candidate), pays: pays(candidate) },
      children: childrenOf(region, test, step),
      categories: categories && [...categories.left, ...categories.right],
    };
  });
  return { best, allowed, tied: leading.filter(isTied).length };
}

function childrenOf(
  parent: SecondOrderRegion,
  test: SplitRule,
  { table, growth }: Step,
): SecondOrderRegion[] {
  const [left, right] = sidesOf(parent.rows, test, table.columns);
  return childRegions(parent, test, [{ rows: left }, { rows: right }], growth);
}
