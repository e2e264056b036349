import fc from 'fast-check';
import { binEdges } from '../../src/equations/second-order/bin-edges.ts';
import type { SecondOrderNode } from '../../src/model/second-order.ts';
import { indices } from '../../src/numerics/vector.ts';
import { derivativeTerms } from '../../src/trees/criteria/second-order.ts';
import { BinnedTable } from '../../src/trees/table.ts';
import { listOf, value, weight, weightOrZero } from '../arbitraries/numbers.ts';
import { anyRole } from '../arbitraries/second-order.ts';
import { regressionTables } from '../arbitraries/tables.ts';
import type { Row, Rules } from '../definitions/second-order-splits.ts';
import { PLAIN } from '../definitions/second-order.ts';

/** What one tree learns from. It was drawn from a table that also has the `others`. */
export interface Problem extends Rules {
  rows: Row[];
  others?: Row[];
}

/** The table and the task that the engine needs for a problem. */
export function taskOf(
  { rows, others = [], growth, bins, categorical }: Problem,
  binsWanted?: number,
) {
  const all = [...rows, ...others];
  const column = (read: (row: Row) => number) => Float64Array.from(all, read);
  const columns = rows[0].x.map((_, j) => column(({ x }) => x[j]));
  const splitsOf = (j: number) =>
    categorical?.includes(j) ? 'categories' : (bins?.[j] ?? 'thresholds');
  const terms = derivativeTerms(
    column(({ g }) => g),
    column(({ h }) => h),
  );
  return {
    table: new BinnedTable(columns, { splitsOf, binsWanted }),
    task: { rows: indices(rows.length), features: [...columns.keys()], terms, growth },
  };
}

/** A tree as nested nodes, whatever their numbers. */
export function nested(nodes: SecondOrderNode[], index = 0): object {
  const { split, ...figures } = nodes[index];
  if (!split) return figures;
  return {
    ...figures,
    ...split,
    left: nested(nodes, split.left),
    right: nested(nodes, split.right),
  };
}

const growths = fc.record({
  lambda: fc.constantFrom(0, 0, 1, 0.3),
  alpha: fc.constantFrom(0, 0, 0.2),
  maxDeltaStep: fc.constantFrom(null, null, 1.3),
  gamma: fc.constantFrom(0, 0, 0.07),
  minChildWeight: fc.constantFrom(0, 0, 0.3, 2),
  minSamplesLeaf: fc.constantFrom(1, 1, 2),
  maxDepth: fc.constantFrom(null, null, 2),
  maxLeafNodes: fc.constantFrom(null, 3, 5),
  order: fc.constantFrom('best-first', 'level-by-level'),
  learningRate: fc.constantFrom(1, 0.3),
});

/** Rows with ties, missing values and categories, some of whose h may be 0, under any settings. */
export function secondOrderProblems(maxRows: number): fc.Arbitrary<Problem> {
  const factors = fc.oneof(fc.constant(1), weight, weightOrZero);
  return fc
    .record({
      table: regressionTables({ maxRows, zeroWeights: false }),
      steps: listOf(fc.tuple(value, factors), maxRows, maxRows),
      isSquared: fc.boolean(),
      roles: listOf(anyRole, 3, 3),
      growth: growths,
      maxBin: fc.constantFrom(0, 0, 3, 256),
      drawn: fc.constantFrom(1, 0.7),
    })
    .map(({ table: { features, weights }, steps, isSquared, roles, growth, maxBin, drawn }) => {
      const all = features.map((x, i) => {
        const [g, h] = steps[i];
        return { x, g: weights[i] * g, h: weights[i] * (isSquared ? 1 : h) };
      });
      const [count, places] = [Math.ceil(drawn * all.length), [...features[0].keys()]];
      const edgesOf = (j: number) =>
        binEdges(
          features.map((x) => x[j]),
          weights,
          maxBin,
        );
      const monotone = places.map((j) => (roles[j] === 'categories' ? 0 : roles[j]));
      return {
        rows: all.slice(0, count),
        others: all.slice(count),
        growth: { ...PLAIN, ...growth, monotone },
        categorical: places.filter((j) => roles[j] === 'categories'),
        bins: maxBin ? places.map(edgesOf) : undefined,
        isBoostref: true,
      };
    });
}

/** The same problem with every weight times one factor, and every target times another. */
export function inUnits(problem: Problem, mass: number, step: number): Problem {
  const { rows, growth } = problem;
  return {
    ...problem,
    rows: rows.map(({ x, g, h }) => ({ x, g: g * mass * step, h: h * mass })),
    growth: {
      ...growth,
      lambda: growth.lambda * mass,
      minChildWeight: growth.minChildWeight * mass,
      alpha: growth.alpha * mass * step,
      gamma: growth.gamma * mass * step * step,
      maxDeltaStep: growth.maxDeltaStep && growth.maxDeltaStep * step,
    },
  };
}

/** The same, where all but a few values of each feature are its first, or are missing. */
export function sparseProblems(maxRows: number): fc.Arbitrary<Problem> {
  return fc.tuple(secondOrderProblems(maxRows), fc.boolean()).map(([problem, isMissing]) => {
    const common = problem.rows[0].x.map((first, j) => (isMissing && j === 0 ? NaN : first));
    const thinned = ({ x, ...terms }: Row, i: number) => ({
      ...terms,
      x: x.map((own, j) => ((i + j) % 6 === 5 ? own : common[j])),
    });
    return { ...problem, rows: problem.rows.map(thinned), others: problem.others.map(thinned) };
  });
}
