// The histogram boosters' candidates among categories. See spec/scikit-learn.md#categories.
import type { KnownDeparture } from '../../../audit/departure.ts';
import { around, negated, type Range } from '../../../audit/range.ts';
import { prefixesOf, ratioOf, sureCuts } from '../../../audit/second-order/categories.ts';
import type { CategorySums, Prefix } from '../../../audit/second-order/categories.ts';
import type { ReplayedSecondOrderNode as Node } from '../../../audit/second-order/node.ts';
import { categorySplit, ownCategorySearch } from '../../../audit/second-order/own-categories.ts';
import type { OtherSplit } from '../../../audit/tree/node.ts';
import { categoryGoesLeft } from '../../../equations/cart/category-split.ts';
import { largest, smallest } from '../../../numerics/vector.ts';

/** The least support of a category that may go left, and what is added to its H in the order. */
const SUPPORT = 10;

/** A category, or NaN for the missing rows. */
interface Category {
  value: number;
  ratio: Range;
}

/** The categories from one end of their order, and the most of them that go left. */
interface Scan {
  order: Category[];
  longest: number;
}

export const SUPPORTED_CATEGORIES: KnownDeparture = {
  id: 'supported-categories',
  summary: 'Categories are ordered by G / (H + 10), and the rare ones always go right.',
  atSecondOrderNode: (node) => ownCategorySearch(node, (feature) => sureSplits(node, feature)),
};

/** Where rounding decides which categories have support, the choice with the poorest best split counts. */
function sureSplits(node: Node, feature: number): OtherSplit[] | undefined {
  const sums = node.categorySums(feature);
  const own = ownLeft(node, feature, sums);
  const bestOf = (splits: OtherSplit[]): number => largest(splits.map(({ gain }) => gain.low));
  return supportedSets(node, sums)
    .map(scansOf)
    .filter((scans) => !own || scans.some((scan) => mayLead(own, scan)))
    .map((scans) =>
      scans
        .flatMap((scan) => surePrefixes(sums, scan))
        .filter((prefix) => isSurelyAllowed(node, prefix))
        .map((prefix) => categorySplit(node, feature, prefix)),
    )
    .sort((a, b) => bestOf(a) - bestOf(b) || 0)
    .at(0);
}

/** What the node's own split sends left, if it is on this feature. */
function ownLeft({ division }: Node, feature: number, sums: CategorySums): number[] | undefined {
  const split = division?.split;
  if (split?.kind !== 'category' || split.feature !== feature) return undefined;
  return [...sums.keys()].filter((value) => categoryGoesLeft(split, value));
}

/**
 * Support is a category's share of H, times the node's rows. Those in doubt share their roundings
 * in all but the last bits, so they are taken to have it all together, or not at all.
 */
function supportedSets({ sums: { rows, curvature } }: Node, sums: CategorySums): Category[][] {
  const supportedAt = (own: 'low' | 'high', whole: 'low' | 'high'): Category[] =>
    [...sums]
      .filter(([, ofIt]) => ofIt.curvature[own] * (rows / curvature[whole]) >= SUPPORT)
      .map(([value, ofIt]) => ({ value, ratio: ratioOf(ofIt, around(SUPPORT)) }));
  const [sure, possible] = [supportedAt('low', 'high'), supportedAt('high', 'low')];
  return sure.length === possible.length ? [sure] : [sure, possible];
}

function scansOf(categories: Category[]): Scan[] {
  if (categories.length < 2) return [];
  const half = Math.ceil(categories.length / 2);
  const order = categories.toSorted((a, b) => a.ratio.value - b.ratio.value);
  const mirrored = order.toReversed().map(({ value, ratio }) => ({ value, ratio: negated(ratio) }));
  return [
    { order, longest: half },
    { order: mirrored, longest: half - 1 },
  ];
}

/** Whether some rounding makes these categories a prefix that the scan reaches. */
function mayLead(left: number[], { order, longest }: Scan): boolean {
  const [first, rest] = [true, false].map((side) =>
    order.filter(({ value }) => left.includes(value) === side),
  );
  const isReached = first.length === left.length && first.length <= longest;
  return isReached && extreme(first, 'low', largest) <= extreme(rest, 'high', smallest);
}

function surePrefixes(sums: CategorySums, { order, longest }: Scan): Prefix[] {
  const isSure = sureCuts(order.map(({ ratio }) => ratio));
  const scanned = order.slice(0, longest).map(({ value }) => value);
  return prefixesOf(sums, scanned).filter(({ length }) => isSure[length]);
}

function extreme(categories: Category[], end: 'low' | 'high', pick: typeof largest): number {
  return pick(categories.map(({ ratio }) => ratio[end]));
}

function isSurelyAllowed(node: Node, { sides }: Prefix): boolean {
  const least = node.leastChild(false);
  return sides.every(({ rows, curvature }) => rows >= least.rows && curvature.low >= least.weight);
}
