import type { RoutingNode } from '../../equations/cart/tree-function.ts';
import { sum } from '../../numerics/summation.ts';
import { indices, select } from '../../numerics/vector.ts';
import type { BinnedTable } from '../../trees/table.ts';
import { walk } from '../../trees/walk.ts';
import { NO_EFFECT, rowsEffect, short } from '../effects.ts';
import type { AuditLog } from '../log.ts';
import { ANY, areApart, around, common, padded, plus, times, type Range } from '../range.ts';
import type { Place } from '../verdict.ts';
import { likelySum, rootExponent, splitExponent } from './chance.ts';
import { possibleSum } from './subsets.ts';

/** A tree that learned from an unknown sample of the rows. */
export interface SampledTree {
  nodes: readonly (RoutingNode & { rows?: number })[];
  table: BinnedTable;
  /** Each row's weighted g and h, and how far the library's own may be from them. */
  terms: Record<'gradients' | 'curvatures' | 'gradientErrors' | 'curvatureErrors', Float64Array>;
  /** The share that was drawn, if the sample was random and owed nothing to the earlier rounds. */
  share?: number;
  /** Whether the sampler may have changed the weights of the rows that it drew. */
  reweighs?: boolean;
  storedCurvature?: (node: number) => Range | undefined;
  /** The G that gives a leaf its value, at this H. */
  gradientOf: (leaf: number, curvature: Range) => Range;
  scoreCount: number;
  place: Required<Omit<Place, 'node'>>;
  log: AuditLog;
}

/** What the sample's sums in one node can be. */
export interface SampleSums {
  rows: number;
  gradient: Range;
  curvature: Range;
}

/**
 * Checks what holds whichever rows were drawn, and returns what each node's sums can be.
 *
 * @see spec/evidence.md#unknown-draws
 */
export function checkAnyDraw(tree: SampledTree): SampleSums[] {
  const { table, nodes, place, scoreCount } = tree;
  const rowCount = tree.terms.gradients.length;
  const sums: SampleSums[] = [];
  walk<number>(table, { rows: indices(rowCount) }, ({ index, rows, from }) => {
    const exponent = from?.handedDown ?? rootExponent(place.round, scoreCount, rowCount);
    sums[index] = sumsAt(tree, index, rows, exponent);
    const { split } = nodes[index];
    return split && { split, handedDown: exponent + splitExponent(split, table.columns, rows) };
  });
  checkLeaves(tree, sums);
  return sums;
}

/** Narrows the node's sums in turn: the count, then H given the count, then G given both. */
function sumsAt(tree: SampledTree, node: number, rows: Int32Array, exponent: number): SampleSums {
  const { terms, share, reweighs, nodes } = tree;
  const ones = new Float64Array(rows.length).fill(1);
  const likely = (values: Float64Array): Range =>
    share ? likelySum(values, { share, rowCount: terms.gradients.length }, exponent) : ANY;
  // Only leaves need the other bounds: if a sample gives each leaf, together they give each branch.
  const isLeaf = !nodes[node].split;
  const possible = (values: Float64Array, sizes: Float64Array, size: Range): Range =>
    isLeaf ? possibleSum(values, sizes, size) : ANY;
  const checked = (figure: string, allowed: Range, stored: Range | undefined): Range => {
    if (!stored || !areApart(allowed, stored)) return common(stored ?? ANY, allowed);
    accuse(tree, node, `the stored ${figure}`, allowed, stored);
    return allowed;
  };

  const storedRows = nodes[node].rows === undefined ? undefined : around(nodes[node].rows);
  const upToAll = { value: rows.length, low: 0, high: rows.length };
  const count = checked('number of rows', common(likely(ones), upToAll), storedRows);
  const stored = tree.storedCurvature?.(node);
  if (reweighs) {
    const [curvature, ratio] = [stored ?? around(1), isLeaf ? anyRatio(terms, rows) : ANY];
    const isBounded = Number.isFinite(ratio.high - ratio.low);
    return { rows: rows.length, gradient: isBounded ? times(ratio, curvature) : ANY, curvature };
  }
  const [g, h] = [select(terms.gradients, rows), select(terms.curvatures, rows)];
  const [gError, hError] = [terms.gradientErrors, terms.curvatureErrors].map((errors) =>
    sum(select(errors, rows)),
  );
  const ofRows = padded(common(likely(h), possible(h, ones, count)), hError);
  const curvature = checked('sum of second derivatives', ofRows, stored);
  const ofSample = common(possible(g, ones, count), possible(g, h, padded(curvature, hError)));
  return { rows: rows.length, gradient: padded(common(likely(g), ofSample), gError), curvature };
}

/** What G / H can be under any weights: it lies among the rows' own g / h. */
function anyRatio(terms: SampledTree['terms'], rows: Int32Array): Range {
  const ratio = { value: 0, low: Infinity, high: -Infinity };
  for (let i = 0; i !== rows.length; i++) {
    const row = rows[i];
    const g = around(terms.gradients[row], terms.gradientErrors[row]);
    const h = around(terms.curvatures[row], terms.curvatureErrors[row]);
    const lightest = Math.max(0, h.low);
    // A quotient that is NaN, 0 / 0, fails both comparisons.
    const low = g.low / (g.low < 0 ? lightest : h.high);
    const high = g.high / (g.high > 0 ? lightest : h.high);
    if (low < ratio.low) ratio.low = low;
    if (high > ratio.high) ratio.high = high;
  }
  return ratio;
}

/** Each leaf's value implies a G. Those add up from the leaves to the root, where samples vary least. */
function checkLeaves(tree: SampledTree, sums: SampleSums[]): void {
  const implied: Range[] = [];
  for (const node of indices(sums.length).reverse()) {
    const { split } = tree.nodes[node];
    const { rows, gradient, curvature } = sums[node];
    const found = split
      ? plus(implied[split.left], implied[split.right])
      : tree.gradientOf(node, curvature);
    const isWrong = areApart(found, gradient);
    // One fault is not reported again at each node above it.
    implied[node] = isWrong ? ANY : found;
    if (isWrong) {
      const figure = `the sum of gradients that ${split ? 'the leaves below imply' : "the leaf's value implies"}`;
      accuse(tree, node, figure, gradient, found, rows);
    } else if (!split && gradient.low < 0 && gradient.high > 0) {
      const why = 'it is too small to test: some sample of its rows gives it either sign';
      tree.log.skip('a leaf', why, { ...tree.place, node });
    }
  }
}

/** Records that no sample gives a figure. It shows the end of `found` that is nearest to `allowed`. */
export function accuse(
  { log, place }: Pick<SampledTree, 'log' | 'place'>,
  node: number,
  figure: string,
  allowed: Range,
  found: Range,
  rows?: number,
): void {
  log.record({
    equation: 'evidence/unknown-draws',
    message: `no sample of the node's rows gives ${figure}`,
    expected: `from ${short(allowed.low, 6)} to ${short(allowed.high, 6)}`,
    found: found.low > allowed.high ? found.low : found.high,
    effect: rows === undefined ? NO_EFFECT : rowsEffect(rows),
    ...{ ...place, node },
  });
}
