// Where LightGBM computes a split's gain in its own way. See spec/lightgbm.md#gains.
import type { KnownDeparture } from '../../audit/departure.ts';
import type { Range } from '../../audit/range.ts';
import type { ReplayedSecondOrderNode as Node } from '../../audit/second-order/node.ts';
import type { SecondOrderRanges } from '../../audit/second-order/ranges.ts';
import { stepScore } from '../../equations/second-order/step-score.ts';

export const CATEGORY_PENALTY: KnownDeparture = {
  id: 'category-penalty',
  summary: 'LightGBM adds cat_l2 to lambda for a split between groups of categories.',
  atSecondOrderNode: (node) => ({
    leaf() {
      const above = node.parent?.division?.split;
      return above && rangesOn(node, above.feature).leaf(node.sums);
    },
    gain: () => (node.division?.split.kind === 'category' ? penalisedGain(node) : undefined),
  }),
};

export const BOUNDED_SCORES: KnownDeparture = {
  id: 'bounded-scores',
  summary:
    'Under monotone constraints LightGBM scores a node without its bounds, and takes lambda_l1 off G.',
  boundedScore: (value, gradient, curvature, lambda, alpha) =>
    stepScore(
      value,
      Math.sign(gradient) * Math.max(0, Math.abs(gradient) - alpha),
      curvature,
      lambda,
      0,
    ),
  freesNode: true,
  keepsCeilings: true,
};

/** The gain of the node's own split. */
export function penalisedGain(node: Node): Range | undefined {
  const { division, score } = node;
  return division && rangesOn(node, division.split.feature).gain(score, division.children);
}

/** The values and scores of the children of a split on this feature. */
export function rangesOn(node: Node, feature: number): SecondOrderRanges {
  const { model, growth } = node.tree;
  const hasGroups = model.categorical?.includes(feature) && !isOneHot(node, feature);
  const lambda = growth.lambda + (growth.categoryLambda ?? 0);
  return hasGroups ? node.ranges.under({ growth: { ...growth, lambda } }) : node.ranges;
}

export function isOneHot({ tree }: Node, feature: number): boolean {
  const groups = tree.growth.categoryGroups;
  return groups !== undefined && groups.binned[feature].length < groups.maxOneHotBins;
}
