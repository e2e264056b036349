// LightGBM's candidates among categories. See spec/lightgbm.md#categories.
import type { KnownDeparture } from '../../audit/departure.ts';
import { areApart, around, negated, type Range } from '../../audit/range.ts';
import { listedBy, partingOf, prefixesOf, ratioOf } from '../../audit/second-order/categories.ts';
import type { CategorySums, Prefix } from '../../audit/second-order/categories.ts';
import type { ReplayedSecondOrderNode as Node } from '../../audit/second-order/node.ts';
import { categorySplit, ownCategorySearch } from '../../audit/second-order/own-categories.ts';
import { printed } from '../../audit/second-order/ranges.ts';
import type { OtherSplit } from '../../audit/tree/node.ts';
import type { CategoryGroups } from '../../model/library-settings.ts';
import { ascendingOrder } from '../../numerics/sorting.ts';
import { tabulate } from '../../numerics/vector.ts';
import { estimatedRows, type Count } from './estimated-rows.ts';
import { isOneHot, penalisedGain, rangesOn } from './gains.ts';

/** Undefined where rounding could decide either way. */
type Answer = boolean | undefined;

interface Category {
  value: number;
  count: Count;
  ratio: Range;
}

/** A set of categories to send left, and whether LightGBM tries it. */
interface Trial {
  prefix: Prefix;
  isTried: Answer;
}

export const CATEGORY_GROUPS: KnownDeparture = {
  id: 'category-groups',
  summary: 'LightGBM tries only some of the splits between categories, in a smoothed order.',
  atSecondOrderNode(node) {
    const groups = node.tree.growth.categoryGroups;
    if (!groups) return {};
    return {
      ...ownCategorySearch(node, (feature) => sureSplits(node, feature, groups)),
      gain: () => penalisedGain(node),
    };
  },
};

/** The splits that it surely tries; undefined if it surely does not try the node's own. */
function sureSplits(node: Node, feature: number, groups: CategoryGroups): OtherSplit[] | undefined {
  const sums = node.categorySums(feature);
  const smoothing = printed(node.tree, groups.smoothing);
  const categories: Category[] = [];
  for (const value of new Set(groups.binned[feature])) {
    const ofIt = sums.get(value);
    if (!ofIt) continue;
    const count = estimatedRows(node, ofIt.curvature);
    categories.push({ value, count, ratio: ratioOf(ofIt, smoothing) });
  }
  const split = node.division?.split;
  const own =
    split?.kind === 'category' && split.feature === feature ? split.categories : undefined;

  const isLarge = ({ count }: Category): Answer => reaches(count, around(groups.smoothing));
  let trials: Trial[];
  if (isOneHot(node, feature)) {
    trials = categories.map(({ value, count }) => {
      const prefix = partingOf(sums, [value]);
      return { prefix, isTried: all(hasRows(node, count, 0), hasWeight(node, prefix)) };
    });
  } else if (categories.some((category) => isLarge(category) === undefined)) return [];
  else {
    const large = categories.filter(isLarge);
    const ends = [large, large.map(mirrored)];
    trials = ends.flatMap((end) => prefixes(node, sums, inOrder(end, own), groups));
  }

  const isOwn = ({ prefix, isTried }: Trial): boolean =>
    isTried !== false &&
    prefix.length === own?.length &&
    listedBy(prefix).every((x) => own.includes(x));
  if (own && !trials.some(isOwn)) return undefined;
  const ranges = rangesOn(node, feature);
  return trials
    .filter(({ isTried }) => isTried)
    .map(({ prefix }) => categorySplit(node, feature, prefix, ranges));
}

function mirrored({ value, count, ratio }: Category): Category {
  return { value, count, ratio: negated(ratio) };
}

/** Where rounding leaves the order open, those that the node's own split lists come first. */
function inOrder(categories: Category[], own: number[] = []): Category[] {
  const [listed, rest] = [true, false].map((side) =>
    categories.filter(({ value }) => own.includes(value) === side),
  );
  const keys = [...listed.map(({ ratio }) => ratio.low), ...rest.map(({ ratio }) => ratio.high)];
  // Two ranges that only touch leave the order open too, and equal keys keep their order.
  const both = [...listed, ...rest];
  return [...ascendingOrder(keys)].map((place) => both[place]);
}

/** It tries a prefix whenever a group of enough rows has gathered since the last. */
function prefixes(
  node: Node,
  sums: CategorySums,
  order: Category[],
  groups: CategoryGroups,
): Trial[] {
  const [lows, highs] = (['low', 'high'] as const).map((end) =>
    tabulate(order.length, (place) => order[place].ratio[end]).sort(),
  );
  const [left, group] = [0, 1].map(() => ({ low: 0, high: 0 }));
  const longest = Math.min(groups.maxListed, Math.ceil(order.length / 2));
  const scanned = order.slice(0, longest).map(({ value }) => value);
  const notEmpty = prefixesOf(sums, scanned).slice(1);
  return notEmpty.map((prefix, place) => {
    const count = countWithin(order, { value: lows[place], low: lows[place], high: highs[place] });
    for (const total of [left, group]) {
      total.low += count.low;
      total.high += count.high;
    }
    const isOrdered = !(highs[place] >= lows[place + 1]);
    const isTried = all(
      hasRows(node, left, groups.minGroupRows),
      reaches(group, around(groups.minGroupRows)),
      isOrdered ? hasWeight(node, prefix) : undefined,
    );
    if (isTried !== false) group.low = 0;
    if (isTried) group.high = 0;
    return { prefix, isTried };
  });
}

/** The count of whichever category rounding has put in a place, given the span of ratios there. */
function countWithin(categories: Category[], span: Range): Count {
  const found = { low: Infinity, high: -Infinity };
  for (const { ratio, count } of categories) {
    if (areApart(ratio, span)) continue;
    if (count.low < found.low) found.low = count.low;
    if (count.high > found.high) found.high = count.high;
  }
  return found;
}

function hasRows({ tree, rows }: Node, left: Count, leastRight: number): Answer {
  const least = tree.growth.minSamplesLeaf;
  const right = { low: rows.length - left.high, high: rows.length - left.low };
  return all(reaches(left, around(least)), reaches(right, around(Math.max(least, leastRight))));
}

function hasWeight({ tree }: Node, { sides }: Prefix): Answer {
  const least = printed(tree, tree.growth.minChildWeight);
  // An empty side has only what is left of a subtraction.
  return all(...sides.map(({ rows, curvature }) => rows > 0 && reaches(curvature, least)));
}

function reaches({ low, high }: Count, least: Range): Answer {
  if (high < least.low) return false;
  return low >= least.high || undefined;
}

function all(...answers: Answer[]): Answer {
  return !answers.includes(false) && (answers.every(Boolean) || undefined);
}
