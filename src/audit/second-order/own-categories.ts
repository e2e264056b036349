// What a library needs to state its own candidates among categories.
import type { Candidate } from '../../trees/candidates.ts';
import type { NodeRules, OtherSplit } from '../tree/node.ts';
import { listedBy, type Prefix } from './categories.ts';
import type { ReplayedSecondOrderNode as Node } from './node.ts';

/** The split that sends a prefix left. `ranges` may have a penalty of the library's own. */
export function categorySplit(
  node: Node,
  feature: number,
  prefix: Prefix,
  ranges = node.ranges,
): OtherSplit {
  const gain = ranges.gain(node.score, prefix.sides);
  return { gain, candidate: () => candidateOf(node, feature, prefix, gain.value) };
}

function candidateOf(node: Node, feature: number, prefix: Prefix, gain: number): Candidate {
  const [sums, listed] = [node.categorySums(feature), new Set(listedBy(prefix))];
  const present = [...sums.keys()].filter((x) => !Number.isNaN(x));
  const [left, right] = [true, false].map((side) => present.filter((x) => listed.has(x) === side));
  const side = listed.has(NaN) ? 'left' : 'right';
  return {
    ...{ feature, gain, lower: left.length, upper: left.length + 1 },
    categories: { left, right },
    missing: sums.has(NaN) ? side : undefined,
    leftWeight: prefix.sides[0].curvature.value,
    rightWeight: prefix.sides[1].curvature.value,
  };
}

/**
 * The rules of a library that has its own candidates among categories. `splitsOf` gives those that
 * it surely tries on a categorical feature. It gives undefined if the node's own split is surely
 * not one that the library tries, which leaves that split to the equations.
 *
 * @see spec/second-order.md#replay
 */
export function ownCategorySearch(
  { tree }: Node,
  splitsOf: (feature: number) => OtherSplit[] | undefined,
): NodeRules {
  const known = new Map<number, OtherSplit[] | undefined>();
  return {
    otherSplits(feature) {
      if (!tree.model.categorical?.includes(feature)) return undefined;
      if (!known.has(feature)) known.set(feature, splitsOf(feature));
      return known.get(feature);
    },
  };
}
