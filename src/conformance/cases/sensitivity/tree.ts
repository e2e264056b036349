import type { Candidates } from '../../../algorithms/cart/candidates.ts';
import { featureSample, nodeRandomness } from '../../../algorithms/cart/feature-sample.ts';
import { growTree, type TreeTask } from '../../../algorithms/cart/grow.ts';
import type { Limits } from '../../../algorithms/cart/limits.ts';
import { pruningPath } from '../../../algorithms/cart/prune.ts';
import { regionOf } from '../../../algorithms/cart/region.ts';
import type { SortedTable } from '../../../algorithms/cart/sorted-table.ts';
import { featureCandidates, findSplit, type Site } from '../../../algorithms/cart/split-search.ts';
import { nodeCost, type Split, type Tree } from '../../../model/tree.ts';
import { isMissingIn } from '../../../audit/tree/cut.ts';
import { TIED } from '../../../numerics/tolerances.ts';
import { largest, select, smallest } from '../../../numerics/vector.ts';
import { EVERYTHING, isNear, NEAR, PRECISIONS, type Notes } from './notes.ts';
import { dividedPoints, reachOfRerouting, type Points, type Test } from './routing.ts';
import { inspectMissingSide, inspectThreshold } from './split.ts';

/** One tree of a fit, with all that it was grown from. */
export interface Growth {
  table: SortedTable;
  task: TreeTask<unknown>;
  limits: Limits;
  points: Points;
  /** A regression tree's targets, and the size of the numbers from which they were computed. */
  regression?: { targets: Float64Array; scale: number };
}

interface Visit extends Site {
  index: number;
  points: Points;
}

/** Libraries with an absolute epsilon, or with uncentred sums of squares, fail beyond these. */
const ORDINARY = { impurity: 1e-12, magnification: 1e5 };

const STRUCTURE = /^(split|node|leafValues)/;
const IMPORTANCES = /^importances$/;

/** Grows the tree again without pruning, and notes every decision in it that could go another way. */
export function inspectTree(notes: Notes, growth: Growth): void {
  const { table, task, limits, points } = growth;
  const tree = growTree(table, task, { ...limits, ccpAlpha: 0 });
  const root = regionOf(task.rows, task.logWeights, task.criterion);
  const decreases: number[] = [];
  const pending = [{ index: 0, rows: table.root(task.rows), depth: 0, seed: task.seed, points }];

  for (let next = pending.pop(); next; next = pending.pop()) {
    const region = regionOf(next.rows.all, task.logWeights, task.criterion, root.logWeight);
    const visit = { ...next, region };
    const { split } = tree.nodes[visit.index];
    decreases.push(...inspectNode(notes, growth, visit, split));
    if (split) pending.push(...children(notes, growth, visit, split));
  }
  if (limits.maxFeatures < table.columns.length) notes.depends('generator', EVERYTHING);
  if (decreases.length >= limits.maxLeafNodes) inspectTurns(notes, decreases, nodeCost(root.node));
  if (limits.ccpAlpha > 0) inspectPruning(notes, tree, limits.ccpAlpha);
}

/** Returns the decrease of the split that the node found, if it found one. */
function inspectNode(notes: Notes, growth: Growth, visit: Visit, split?: Split): number[] {
  const { table, limits } = growth;
  const { region, depth, rows } = visit;
  if (depth >= limits.maxDepth || rows.all.length < limits.minSamplesSplit) return [];
  const magnification = inspectPurity(notes, growth, visit);
  if (region.isPure) {
    inspectPureSums(notes, growth, visit);
    return [];
  }
  if (region.node.impurity < ORDINARY.impurity) notes.depends('scale', EVERYTHING);
  if (limits.minWeightFractionLeaf > 0) inspectWeightLimit(notes, growth, visit);

  const best = findSplit(table, visit, { ...limits, minImpurityDecrease: 0 });
  if (!best) return [];
  const surplus = (best.decrease - limits.minImpurityDecrease) / nodeCost(region.node);
  if (limits.minImpurityDecrease > 0) notes.margin(surplus, EVERYTHING, magnification);
  if (split) inspectRivals(notes, growth, visit, split, magnification);
  return surplus >= -TIED ? [best.decrease] : [];
}

/** Returns how far cancellation magnifies the rounding of the node's targets. */
function inspectPurity(notes: Notes, { regression }: Growth, { rows }: Visit): number {
  if (!regression) return 1;
  const targets = select(regression.targets, rows.all);
  const spread = largest(targets) - smallest(targets);
  if (spread === 0) return 1;
  const magnification = regression.scale / spread;
  notes.margin(1 / magnification, EVERYTHING);
  if (magnification > ORDINARY.magnification) notes.depends('scale', EVERYTHING);
  if (!Number.isFinite(Math.fround(spread * spread))) notes.unsettled('float32', EVERYTHING);
  return magnification;
}

/** Where a pure node's sums round, a program that reads purity off them may split it, to no effect. */
function inspectPureSums(notes: Notes, { task, regression }: Growth, { rows }: Visit): void {
  const logWeights = select(task.logWeights, rows.all);
  const target = regression?.targets[rows.all[0]] ?? 0;
  const isExact = smallest(logWeights) === largest(logWeights) && Math.fround(target) === target;
  if (!isExact) notes.depends('scale', [STRUCTURE, /^pruning/]);
}

/** Where a node saw no missing value, another program's rival may send one either way. */
function readingsOf(rival: Test, table: SortedTable, { rows }: Visit): Test[] {
  if (rival.kind !== 'threshold' || isMissingIn(table, rows, rival.feature)) return [rival];
  return [rival, { ...rival, missing: rival.missing === 'left' ? 'right' : 'left' }];
}

function inspectRivals(
  notes: Notes,
  { table, limits }: Growth,
  visit: Visit,
  split: Split,
  magnification: number,
): void {
  const searched = featureSample(table.columns, visit.rows, limits.maxFeatures, visit.seed).map(
    (feature): [number, Candidates] => [feature, featureCandidates(table, visit, limits, feature)],
  );
  const best = largest(searched.map(([, { gains }]) => largest(gains)));
  const share = (gain: number): number => gain / (visit.region.impurity || 1);
  if (share(best) <= TIED) notes.depends('zeroGain', EVERYTHING);
  notes.margin(share(best), EVERYTHING, magnification);

  for (const [feature, candidates] of searched) {
    candidates.gains.forEach((gain, candidate) => {
      const gap = share(best - gain);
      if (!isNear(gap, 'float32', magnification)) return;
      const rival = { ...candidates.ruleAt(candidate), feature };
      if (Object.entries(rival).every(([key, value]) => split[key as keyof Split] === value))
        return;
      const moved = readingsOf(rival, table, visit).flatMap((test) =>
        reachOfRerouting(visit.points, split, test),
      );
      const reach = [STRUCTURE, ...moved, ...(feature === split.feature ? [] : [IMPORTANCES])];
      notes.margin(gap, reach, magnification);
      if (gap <= TIED) notes.depends('tieOrder', reach);
    });
  }
}

/** A child's weight is near its limit when moving the limit a little changes the split. */
function inspectWeightLimit(notes: Notes, { table, limits }: Growth, visit: Visit): void {
  const splitAt = (factor: number): string => {
    const minWeightFractionLeaf = factor * limits.minWeightFractionLeaf;
    return JSON.stringify(findSplit(table, visit, { ...limits, minWeightFractionLeaf }));
  };
  for (const precision of PRECISIONS) {
    if (splitAt(1 - NEAR[precision]) === splitAt(1 + NEAR[precision])) continue;
    notes.unsettled(precision, EVERYTHING);
  }
}

function children(
  notes: Notes,
  { table, task }: Growth,
  visit: Visit,
  split: Split,
): Omit<Visit, 'region'>[] {
  const values = select(table.columns[split.feature], visit.rows.all);
  const halves = table.divide(visit.rows, split.feature, split);
  if (split.kind === 'threshold') {
    inspectThreshold(notes, split, values, visit.points);
    const regions = halves.map(({ all }) => regionOf(all, task.logWeights, task.criterion));
    if (!values.includes(NaN)) inspectMissingSide(notes, split, regions, visit.points);
  }
  const points = dividedPoints(visit.points, split);
  const seeds = nodeRandomness(visit.seed);
  return (['left', 'right'] as const).map((side, i) => ({
    index: split[side],
    rows: halves[i],
    depth: visit.depth + 1,
    seed: seeds[side],
    points: points[i],
  }));
}

/** When the leaf limit leaves some splits unmade, the order of nearly equal ones matters. */
function inspectTurns(notes: Notes, decreases: number[], rootCost: number): void {
  const ascending = decreases.toSorted((a, b) => a - b);
  const gap = smallest(ascending.slice(1).map((decrease, i) => decrease - ascending[i])) / rootCost;
  notes.margin(gap, EVERYTHING);
  if (gap <= TIED) notes.depends('tieOrder', EVERYTHING);
}

function inspectPruning(notes: Notes, tree: Tree<unknown>, ccpAlpha: number): void {
  for (const { alpha, cost } of pruningPath(tree).slice(1)) {
    notes.margin((alpha - ccpAlpha) / cost, EVERYTHING);
  }
}
