import type { SecondOrderSplit, SecondOrderTree } from '../../../model/second-order.ts';
import { largest, magnitude, select, smallest } from '../../../numerics/vector.ts';
import type { Candidate } from '../../../trees/candidates.ts';
import { SecondOrderRegion } from '../../../trees/criteria/second-order.ts';
import type { ChildLimits } from '../../../trees/cuts.ts';
import { bestCandidates } from '../../../trees/search.ts';
import { childRegions, leastChild, type SecondOrderTask } from '../../../trees/second-order.ts';
import type { BinnedTable } from '../../../trees/table.ts';
import { childPositions, walk } from '../../../trees/walk.ts';
import { EVERYTHING, NEAR, nearGap, PRECISIONS, type Notes } from './notes.ts';
import { dividedPoints, reachOfMoving, type Points } from './routing.ts';
import { inspectPlacement } from './split.ts';
import { inspectNearCandidates, inspectTie, inspectTurns, isOneStep, STRUCTURE } from './ties.ts';

/** One second-order tree, with all that it was grown from. */
export interface InspectedTree extends SecondOrderTask {
  table: BinnedTable;
  tree: SecondOrderTree;
  gradients: Float64Array;
  curvatures: Float64Array;
  points: Points;
  /** The size of the scores and targets from which the gradients were computed. */
  operandSize: number;
  /** Whether every program finds each H without rounding. */
  hasExactSums: boolean;
}

interface InspectedNode {
  region: SecondOrderRegion;
  points: Points;
}

/** Boosters with an absolute epsilon refuse smaller gains. */
const ORDINARY_GAIN = 2e-6;

/** Notes every decision in a second-order tree that could go another way. */
export function inspectSecondOrderTree(notes: Notes, inspected: InspectedTree): void {
  const { table, tree, terms, growth, points } = inspected;
  const root = { region: new SecondOrderRegion(inspected.rows, terms, growth), points };
  const gains: number[] = [];
  const scales: number[] = [];
  walk<Record<'left' | 'right', InspectedNode>>(
    table,
    inspected,
    ({ index, from, ...position }) => {
      const node = from?.handedDown[from.side] ?? root;
      const { split } = tree.nodes[index];
      scales.push(node.region.scale);
      if (position.depth !== growth.maxDepth)
        gains.push(...inspectNode(notes, inspected, node, split));
      if (!split) return undefined;
      inspectPlacement(notes, table, node, split);
      if (split.kind === 'presence') inspectPresence(notes, table, node, split);
      const own = { ...position, rows: position.rows.slice() };
      const children = childPositions(table, own, split.feature, split);
      const regions = childRegions(node.region, split, children, growth);
      const [left, right] = dividedPoints(node.points, split).map((reaching, side) => ({
        region: regions[side],
        points: reaching,
      }));
      return { split, handedDown: { left, right } };
    },
  );
  const isCutShort = gains.length >= (growth.maxLeafNodes ?? Infinity);
  if (isCutShort && growth.order === 'best-first') inspectTurns(notes, gains, largest(scales));
}

/** Returns the gain of the node's best split, if that is worth making. */
function inspectNode(
  notes: Notes,
  inspected: InspectedTree,
  { region, points }: InspectedNode,
  split?: SecondOrderSplit,
): number[] {
  const { table, features, growth, gradients, curvatures } = inspected;
  const { rows, scale } = region;
  if (scale === 0) {
    if (rows.length > 1) notes.unsettled('double', [STRUCTURE]);
    return [];
  }
  const mass = rows.reduce((total, row) => total + Math.abs(gradients[row]), 0);
  const magnification = (inspected.operandSize * region.curvature) / mass;
  const slack = nearGap('float32', magnification) * scale;
  const nearBest = (least: ChildLimits): Candidate[] =>
    bestCandidates(table, region, { features, least, slack, floor: growth.gamma - slack });
  const near = nearBest(leastChild(growth));
  inspectChildLimits(notes, inspected, region, nearBest);
  if (near.length === 0) return [];

  const steps = Array.from(rows, (row) => gradients[row] / curvatures[row]);
  const reach = isOneStep(steps) && !growth.maxLeafNodes ? [STRUCTURE] : EVERYTHING;
  const best = largest(near.map(({ gain }) => gain));
  notes.margin((best - growth.gamma) / scale, reach, magnification);
  if (split) {
    if (best < ORDINARY_GAIN) notes.depends('scale', EVERYTHING);
    // A split's feature sets its children's bounds, and their order sets which splits first.
    const isOrdered = growth.maxLeafNodes && growth.order === 'level-by-level';
    const always = growth.monotone || isOrdered ? EVERYTHING : undefined;
    inspectNearCandidates(notes, split, near, { points, scale, magnification, always });
  }
  return best > growth.gamma ? [best] : [];
}

/** Another program may part present from missing by a threshold beyond either end of the values. */
function inspectPresence(
  notes: Notes,
  table: BinnedTable,
  { region, points }: InspectedNode,
  { feature }: SecondOrderSplit,
): void {
  const values = select(table.columns[feature], region.rows).filter((x) => !isNaN(x));
  const [lowest, highest] = [smallest(values), largest(values)];
  const moved = reachOfMoving(points, ({ [feature]: x }) => x < lowest || x > highest);
  inspectTie(notes, 0, [STRUCTURE, ...moved]);
}

/** Notes a child's H that is near its limit, and a tie between categories where a limit binds. */
function inspectChildLimits(
  notes: Notes,
  inspected: InspectedTree,
  region: SecondOrderRegion,
  nearBest: (least: ChildLimits) => Candidate[],
): void {
  const { table, features, growth, hasExactSums } = inspected;
  const least = leastChild(growth);
  const differ = (one: ChildLimits, other: ChildLimits): boolean =>
    JSON.stringify(nearBest(one)) !== JSON.stringify(nearBest(other));
  const scaled = (factor: number): ChildLimits => ({ ...least, weight: factor * least.weight });
  for (const precision of least.weight === 0 || hasExactSums ? [] : PRECISIONS) {
    const near = NEAR[precision];
    if (differ(scaled(1 - near), scaled(1 + near))) notes.unsettled(precision, EVERYTHING);
  }
  // Otherwise the best prefix is the best of all sets, whatever the order of tied categories.
  const mayBind = least.weight > 0 || least.rows > 1;
  for (const feature of mayBind ? features : []) {
    if (table.features[feature].splits !== 'categories') continue;
    if (!differ(least, { rows: 1, weight: 0 })) return;
    notes.margin(closestCategories(inspected, region, table.columns[feature]), EVERYTHING);
  }
}

/** The least gap between two categories' G / H, as a share of the largest. */
function closestCategories(
  { terms, growth }: InspectedTree,
  { rows }: SecondOrderRegion,
  column: Float64Array,
): number {
  const categories = new Set(Array.from(rows, (row) => column[row]).filter((x) => !isNaN(x)));
  const ratios = Array.from(categories, (category) => {
    const members = rows.filter((row) => column[row] === category);
    const { gradient, curvature } = new SecondOrderRegion(members, terms, growth);
    return gradient / curvature || 0;
  }).sort((a, b) => a - b);
  const gap = smallest(ratios.slice(1).map((ratio, k) => ratio - ratios[k]));
  return gap && gap / magnitude(ratios);
}
