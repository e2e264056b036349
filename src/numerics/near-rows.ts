// The rows near each of some points, by Euclidean distance.
import { kdTree, type Interval, type KdNode, type KdTree } from './kd-tree.ts';
import { BATCH, PointBatch } from './point-batch.ts';
import { select, type Columns } from './vector.ts';

/** A point that is shown the rows near it. */
export interface Seeker {
  readonly point: readonly number[];
  /** The squared distance within which it still wants rows. That never grows. */
  readonly reach: number;
  see(row: number): void;
  end(): void;
}

/** A node, and for each seeker a lower bound on the squared distance to its rows. */
interface Visit {
  node: KdNode;
  least: number[];
}

/**
 * Shows each point's seeker every row within its reach, and few others.
 *
 * @see spec/region-boost.md#finding-the-neighbours
 */
export function showNearRows(
  table: Columns,
  points: Columns,
  seekerOf: (point: number) => Seeker,
  leafSize = 128,
): void {
  const tree = kdTree(table, leafSize);
  const byPlace = table.map((column) => select(column, tree.rows));
  const batch = new PointBatch(byPlace, leafSize);
  // In the order of a tree of their own, the points of a batch lie close together.
  const inOrder = [...kdTree(points, BATCH).rows];
  for (let from = 0; from < inOrder.length; from += BATCH) {
    const seekers = inOrder.slice(from, from + BATCH).map((point) => seekerOf(point));
    batch.take(seekers.map(({ point }) => point));
    search(tree, batch, seekers);
    for (const seeker of seekers) seeker.end();
  }
}

function search({ root, rows }: KdTree, batch: PointBatch, seekers: readonly Seeker[]): void {
  const waiting: Visit[] = [{ node: root, least: seekers.map(() => 0) }];
  for (let visit = waiting.pop(); visit; visit = waiting.pop()) {
    const { node, least } = visit;
    if (seekers.every(({ reach }, i) => least[i] > reach)) continue;
    if (!node.split) {
      showLeaf(visit, rows, batch, seekers);
      continue;
    }
    const { feature, values, below, above } = node.split;
    const toBelow = least.slice();
    const toAbove = least.slice();
    for (let i = 0; i !== seekers.length; i++) {
      const x = seekers[i].point[feature];
      const earlier = squaredGap(x, values);
      toBelow[i] += squaredGap(x, below.values) - earlier;
      toAbove[i] += squaredGap(x, above.values) - earlier;
    }
    const one = { node: below.node, least: toBelow };
    const other = { node: above.node, least: toAbove };
    if (toBelow[0] < toAbove[0]) waiting.push(other, one);
    else waiting.push(one, other);
  }
}

function squaredGap(x: number, { low, high }: Interval): number {
  const gap = x < low ? low - x : x > high ? x - high : 0;
  return gap * gap;
}

function showLeaf(
  { node: { from, to }, least }: Visit,
  rows: Int32Array,
  batch: PointBatch,
  seekers: readonly Seeker[],
): void {
  batch.measure(from, to);
  for (let i = 0; i !== seekers.length; i++) {
    const seeker = seekers[i];
    if (least[i] > seeker.reach) continue;
    for (let place = from; ; place++) {
      place = batch.firstWithin(i, seeker.reach, place, to);
      if (place === to) break;
      seeker.see(rows[place]);
    }
  }
}
