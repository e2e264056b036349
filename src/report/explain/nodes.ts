// What every kind of tree shares: where a node stands, what it is called, and which nodes are shown.
import type { Side } from '../../equations/cart/missing-side.ts';
import { partition } from '../../equations/cart/partition.ts';
import type { Encoding } from '../../model/header.ts';
import { indices, select, type Columns } from '../../numerics/vector.ts';
import { joined, omission, text, type Block, type Span, type Text } from '../document/document.ts';
import { condition, namedFeature, type SplitRule } from '../wording.ts';
import type { Extent } from './explainer.ts';

/** A node of a finished tree, and the way to it. */
export interface PlacedNode {
  /** Its place in the model's list of nodes. */
  index: number;
  node: { split?: SplitRule & { left: number; right: number } };
  /** Each split above it, with the rows that reach that split. */
  path: { test: SplitRule; side: Side; reached: Int32Array }[];
  /** The rows that it learned from. */
  rows: Int32Array;
  /** Every training row that reaches it, drawn or not. */
  reached: Int32Array;
}

/** What it takes to put a split into words. */
export interface NamedColumns {
  features: readonly string[];
  encodings?: Encoding[];
  /** How many of a set's categories are named; all unless given. */
  mostCategories?: number;
  columns: Columns;
  /** Every training row, if `columns` holds only those that were drawn for this tree. */
  allColumns?: Columns;
}

export function routeTo(
  parent: PlacedNode | undefined,
  side: Side | undefined,
  columns: Columns,
): Pick<PlacedNode, 'path' | 'reached'> {
  const test = parent?.node.split;
  if (!test || !side) return { path: [], reached: indices(columns[0].length) };
  const { path, reached } = parent;
  const [left, right] = sidesOf(reached, test, columns);
  return { path: [...path, { test, side, reached }], reached: side === 'left' ? left : right };
}

/** The rows that a split sends left, and those that it sends right. */
export function sidesOf(rows: Int32Array, test: SplitRule, columns: Columns): Int32Array[] {
  const parted = rows.slice();
  const leftCount = partition(parted, test, columns[test.feature], rows.slice());
  return [parted.subarray(0, leftCount), parted.subarray(leftCount)];
}

/** A tree's splits and its leaves, each from the root down. */
export function byLevel<Node extends PlacedNode>(
  nodes: readonly Node[],
): Record<'splits' | 'leaves', Node[]> {
  const sorted = nodes.toSorted((a, b) => a.path.length - b.path.length);
  return {
    splits: sorted.filter(({ node }) => node.split),
    leaves: sorted.filter(({ node }) => !node.split),
  };
}

/** The first splits of a tree, level by level, and then the leaves that they lead to. */
export function splitsAndLeaves<Node extends PlacedNode>(
  nodes: readonly Node[],
  { maxSplits }: Extent,
  worked: Record<'split' | 'leaf', (node: Node) => Block[]>,
): Block[] {
  const { splits, leaves } = byLevel(nodes);
  return [
    ...splits.slice(0, maxSplits).flatMap(worked.split),
    ...omission(maxSplits, splits.length, 'splits'),
    ...leaves.slice(0, maxSplits + 1).flatMap(worked.leaf),
    ...omission(maxSplits + 1, leaves.length, 'leaves'),
  ];
}

const MOST_CONDITIONS = 3;

export function nameOf({ index, path }: PlacedNode, named: NamedColumns): Span[] {
  if (path.length === 0) return text`${index} (the root)`;
  const conditions = path.slice(-MOST_CONDITIONS).map((step) => testOf(step, named));
  const earlier = path.length > MOST_CONDITIONS ? ['…'] : [];
  return text`${index} (${joined([...earlier, ...conditions], '; ')})`;
}

/** What sends a row of this node left, under a split that it could take. */
export function leftSideOf(
  { test }: { test: SplitRule },
  { reached }: Pick<PlacedNode, 'reached'>,
  named: NamedColumns,
): Text {
  return testOf({ test, side: 'left', reached }, named);
}

export function testOf(
  { test, side, reached }: PlacedNode['path'][number],
  named: NamedColumns,
): Text {
  const values = (named.allColumns ?? named.columns)[test.feature];
  const feature = namedFeature(named, test.feature);
  const { mostCategories = Infinity } = named;
  const hasMissing = values.includes(NaN);
  return condition(test, side, feature, select(values, reached), { hasMissing, mostCategories });
}
