// Nodes of second-order trees whose derivatives, and the errors in those, are given by hand.
import { ReplayedSecondOrderNode } from '../../src/audit/second-order/node.ts';
import { indices } from '../../src/numerics/vector.ts';
import { derivativeTerms } from '../../src/trees/criteria/second-order.ts';
import { BinnedTable } from '../../src/trees/table.ts';

/** A row's feature, its derivatives, and how far rounding may have moved them. */
export interface Row {
  x: number;
  g?: number;
  h?: number;
  dg?: number;
  dh?: number;
}

const GROWTH = {
  ...{ learningRate: 1, lambda: 0, alpha: 0, gamma: 0, maxDeltaStep: null },
  ...{ minChildWeight: 0, minSamplesLeaf: 1 },
};
const NO_ROUNDING = { values: 0, scores: 0, sums: 0, printed: 0, ties: 0, padding: 0 };

/** The root of a tree on two equal features, of which the first counts as categorical. */
export function rootOf(rows: Row[], { split, growth, rounding, model, edges, ...more } = {}) {
  const column = (key: keyof Row, otherwise = 0) =>
    Float64Array.from(rows, (row) => row[key] ?? otherwise);
  const table = new BinnedTable([column('x'), column('x')], { splitsOf: () => edges });
  const tree = {
    model: { categorical: [0], ...model },
    nodes: [{ split }, {}, {}],
    growth: { ...GROWTH, ...growth },
    rounding: { ...NO_ROUNDING, ...rounding },
    scope: { table, searched: { features: [0, 1] }, covers: { leaves: true, splits: true } },
    state: { objective: { form: 'residual' } },
    terms: derivativeTerms(column('g'), column('h', 1)),
    gradients: column('g'),
    gradientErrors: column('dg'),
    curvatureErrors: column('dh'),
    ...{ sumErrors: { gradient: 0, curvature: 0 }, folded: 0, drift: 0, ...more },
  };
  const arrival = { index: 0, depth: 0, rows: indices(rows.length) };
  return new ReplayedSecondOrderNode(tree, arrival, () => []);
}

/** The left child of a root, which holds these rows. */
export function leftChildOf(root: ReplayedSecondOrderNode, rows: number[]) {
  const from = { handedDown: root, side: 'left' };
  const arrival = { index: 1, depth: 1, rows: Int32Array.from(rows), from };
  return new ReplayedSecondOrderNode(root.tree, arrival, () => []);
}

/** The categories 0, 1, …, whose rows have these g and the h 1. */
export function categories(gradients: number[], counts: number | number[], errors = {}): Row[] {
  return gradients.flatMap((g, x) => Array(counts[x] ?? counts).fill({ x, g, ...errors }));
}

export function sendingLeft(listed: number[], feature = 0) {
  const sides = { listed: 'left', missing: 'right', left: 1, right: 2 };
  return { kind: 'category', feature, categories: listed, ...sides };
}

export function cutAt(threshold: number, missing = 'left', feature = 0) {
  return { kind: 'threshold', feature, threshold, missing, left: 1, right: 2 };
}

/** The left sides that a library surely tries, as in "0 02 1?", where ? stands for the missing rows. */
export function surelyTried({ otherSplits }): string {
  return (otherSplits(0) ?? [])
    .map(({ candidate }) => candidate())
    .map(({ categories, missing }) => categories.left.join('') + (missing === 'left' ? '?' : ''))
    .sort()
    .join(' ');
}

/** Whether the library may have tried the node's own split, so that its own candidates count. */
export function mayHaveTried({ otherSplits }): boolean {
  return otherSplits(0) !== undefined;
}
