// The splits that XGBoost tries among categories. See spec/xgboost.md#categories.
import { around, negated, type Range } from '../../audit/range.ts';
import { partingOf, prefixesOf, sureCuts } from '../../audit/second-order/categories.ts';
import type { CategorySums, Prefix } from '../../audit/second-order/categories.ts';
import type { ReplayedSecondOrderNode as Node } from '../../audit/second-order/node.ts';
import { categorySplit, ownCategorySearch } from '../../audit/second-order/own-categories.ts';
import { NO_BOUNDS, signedSumsOf, SecondOrderRanges } from '../../audit/second-order/ranges.ts';
import type { NodeRules } from '../../audit/tree/node.ts';
import { categoryTest } from '../../equations/cart/category-split.ts';
import type { CategoryScan } from '../../model/second-order.ts';
import { largest, smallest } from '../../numerics/vector.ts';
import { isBefore } from '../release.ts';

/** A categorical feature in one node. */
interface Categories {
  node: Node;
  scan: CategoryScan;
  sums: CategorySums;
  present: number[];
  /** How many codes there are, up to the highest in the training rows. */
  codeCount: number;
  /** The node's categories on the left of its own split and on the right, if that is on this feature. */
  ownSides?: number[][];
}

/** The sets of categories that are surely tried on the left, or undefined if the node's split is surely not tried. */
type Search = (categories: Categories) => Prefix[] | undefined;

export const oneAgainstRest = rulesOf(({ scan, sums, present, codeCount, ownSides }) => {
  if (codeCount >= scan.oneHotBelow || ownSides?.every(({ length }) => length > 1))
    return undefined;
  return present.flatMap((category) => [
    partingOf(sums, [category]),
    partingOf(sums, [category, NaN]),
  ]);
});

export const inOrderOfValues = rulesOf((categories) => {
  const { node, scan, sums, present, codeCount, ownSides } = categories;
  if (codeCount < scan.oneHotBelow) return undefined;
  const values = valuesOf(categories);
  const ends = (listed: number[], end: keyof Range): number[] => listed.map((x) => values[x][end]);
  if (ownSides && largest(ends(ownSides[1], 'low')) > smallest(ends(ownSides[0], 'high')))
    return undefined;

  const order = present.toSorted((a, b) => values[a].value - values[b].value);
  const most = Math.min(scan.threshold, codeCount) - 1;
  const lacked = codeCount - present.length;
  const fromEnd = (inTurn: number[], keys: Range[]): Prefix[] => {
    // A code that the node lacks has the value 0, or without λ whatever rounding leaves of 0 / 0.
    const firstLacked =
      node.tree.growth.lambda === 0 ? -1 : [...keys, around(0)].findIndex(({ high }) => high >= 0);
    const isSure = sureCuts(keys);
    return prefixesOf(sums, inTurn.slice(0, most)).filter(
      ({ length }) => isSure[length] && length + (length > firstLacked ? lacked : 0) <= most,
    );
  };
  const keys = order.map((x) => values[x]);
  return [...fromEnd(order, keys), ...fromEnd(order.toReversed(), keys.map(negated).reverse())];
});

/** The value that each category would have as a leaf with no bounds. */
function valuesOf({ node, sums }: Categories): Record<number, Range> {
  const { model, growth } = node.tree;
  const unbounded = new SecondOrderRanges(node.tree, node.rows, NO_BOUNDS, signedSumsOf(node.sums));
  const least = isBefore(model.libraryVersion, '3.4') ? growth.minChildWeight : 0;
  const values = [...sums].map(([category, ofIt]): [number, Range] => {
    const range = unbounded.value(ofIt);
    if (ofIt.curvature.low >= least) return [category, range];
    if (ofIt.curvature.high < least) return [category, around(0)];
    return [category, { ...range, low: Math.min(range.low, 0), high: Math.max(range.high, 0) }];
  });
  return Object.fromEntries(values);
}

function rulesOf(search: Search): (node: Node) => NodeRules {
  return (node) => {
    const scan = node.tree.growth.categoryScan;
    if (!scan) return {};
    return ownCategorySearch(node, (feature) => {
      const isAllowed = ({ sides }: Prefix): boolean =>
        sides.every(({ curvature: { low } }) => low > 0 && low >= node.tree.growth.minChildWeight);
      return search(categoriesOf(node, feature, scan))
        ?.filter(isAllowed)
        .map((prefix) => categorySplit(node, feature, prefix));
    });
  };
}

function categoriesOf(node: Node, feature: number, scan: CategoryScan): Categories {
  const sums = node.categorySums(feature);
  const present = [...sums.keys()].filter((x) => !Number.isNaN(x));
  const codeCount = codeCountOf(node.table.columns[feature], scan.numbered.at(feature) ?? []);
  const split = node.division?.split;
  const isLeft = split?.kind === 'category' && split.feature === feature && categoryTest(split);
  const ownSides = isLeft ? [present.filter(isLeft), present.filter((x) => !isLeft(x))] : undefined;
  return { node, scan, sums, present, codeCount, ownSides };
}

/** Every node asks, and the answer takes a pass over all rows. */
const CODE_COUNTS = new WeakMap<Float64Array, number>();

export function codeCountOf(column: Float64Array, numbered: number[]): number {
  let count = CODE_COUNTS.get(column);
  if (count === undefined) {
    const values = new Set(column);
    const highest =
      numbered.length > 0 ? numbered.findLastIndex((x) => values.has(x)) : largest([...values]);
    count = Math.max(0, highest) + 1;
    CODE_COUNTS.set(column, count);
  }
  return count;
}
