import { bestSplit } from '../../equations/cart/best-split.ts';
import type { Rule } from '../../equations/cart/partition.ts';
import { nodeCost } from '../../model/tree.ts';
import { reaches } from '../../numerics/tolerances.ts';
import { candidatesOf, type Candidates } from './candidates.ts';
import { featureSample } from './feature-sample.ts';
import type { Limits } from './limits.ts';
import type { Region } from './region.ts';
import type { NodeRows, SortedTable } from './sorted-table.ts';

/** A node of a growing tree. */
export interface Site {
  rows: NodeRows;
  region: Region<unknown>;
  depth: number;
  seed: number;
}

export interface FoundSplit {
  feature: number;
  rule: Rule;
  /** The gain times the node's share of the weight, in the target's units. */
  decrease: number;
}

/**
 * The split that a node takes, or none when a stopping rule makes it a leaf.
 *
 * @see spec/cart.md#stopping-rules
 */
export function findSplit(table: SortedTable, site: Site, limits: Limits): FoundSplit | undefined {
  const { rows, region, depth, seed } = site;
  if (region.isPure || depth >= limits.maxDepth || rows.all.length < limits.minSamplesSplit) {
    return undefined;
  }
  const features = featureSample(table.columns, rows, limits.maxFeatures, seed);
  const candidates = features.map((feature) => featureCandidates(table, site, limits, feature));
  const gains = candidates.map((ofFeature) => ofFeature.gains);
  const best = bestSplit(gains, region.impurity);
  if (!best) return undefined;

  const decrease = decreaseOf(region, gains[best.feature][best.candidate]);
  if (!reaches(decrease, limits.minImpurityDecrease, nodeCost(region.node))) return undefined;
  const rule = candidates[best.feature].ruleAt(best.candidate);
  return { feature: features[best.feature], rule, decrease };
}

/** Every split of a node on one feature. The gains are valid until that feature is searched again. */
export function featureCandidates(
  table: SortedTable,
  { rows, region }: Pick<Site, 'rows' | 'region'>,
  limits: Limits,
  feature: number,
): Candidates {
  const [column, hasRepeats] = [table.columns[feature], table.hasRepeats[feature]];
  const sweep = { column, hasRepeats, order: rows.byFeature[feature], region, limits };
  return candidatesOf(sweep, table.gainBuffers[feature]);
}

/** What a gain, in the criterion's units, takes off the cost of the whole tree. Only rounding is negative. */
export function decreaseOf(region: Region<unknown>, gain: number): number {
  return region.node.weight * region.unit * Math.max(0, gain);
}
