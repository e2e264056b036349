import { boostSecondOrder } from '../../algorithms/second-order/boost.ts';
import type { SecondOrderModel } from '../../model/second-order.ts';
import { Random } from '../../numerics/random.ts';
import { sum } from '../../numerics/summation.ts';
import { largest } from '../../numerics/vector.ts';
import type { Candidate } from '../../trees/candidates.ts';
import { SecondOrderRegion } from '../../trees/criteria/second-order.ts';
import { bestCandidates } from '../../trees/search.ts';
import { growSecondOrderTree, leastChild } from '../../trees/second-order.ts';
import type { findSecondOrderSplit } from '../../trees/second-order.ts';
import type { BinnedTable } from '../../trees/table.ts';
import type { FitArguments } from '../cases/fits/evaluator.ts';
import { setupOf, type FittedSecondOrder } from '../cases/fits/second-order.ts';
import { NEAR } from '../cases/sensitivity/notes.ts';
import { isOneStep } from '../cases/sensitivity/ties.ts';
import { uncentring } from './gbdt.ts';
import type { Program, Refitter } from './program.ts';
import { splitChooser } from './splits.ts';

export function secondOrderRefitter(own: SecondOrderModel, problem: FitArguments): Refitter {
  const { nEstimators, randomState } = (own as FittedSecondOrder).parameters;
  const setup = setupOf(own as FittedSecondOrder, problem);
  return (program) => {
    const { secondOrderLeaf, loss: swapLoss } = program.swaps;
    const loss = { ...setup.loss, ...swapLoss?.(setup.loss) };
    const start = loss.start === setup.loss.start ? [...setup.start] : loss.start(setup.set);
    const splitOf = secondOrderSplits(program);
    const growTree: typeof growSecondOrderTree = (table, task) => {
      const tree = growSecondOrderTree(table, task, splitOf);
      for (const [leaf, rows] of secondOrderLeaf ? tree.leaves : []) {
        const { gradient, curvature } = new SecondOrderRegion(rows, task.terms, task.growth);
        const value = secondOrderLeaf?.(gradient, curvature, rows.length) ?? NaN;
        tree.nodes[leaf].value = task.growth.learningRate * value;
      }
      return tree;
    };
    const random = new Random(randomState);
    const fitted = boostSecondOrder({ ...setup, loss, start }, nEstimators, random, growTree);
    const rounds = Array.from(fitted, ({ trees }) => ({ trees }));
    return { model: { ...own, start, rounds }, scores: uncentring(start, program) };
  };
}

/** `findSecondOrderSplit`, as the program would do it. */
function secondOrderSplits(program: Program): typeof findSecondOrderSplit {
  const { choices, precision, estimatesRows, swaps } = program;
  const choose = splitChooser(program);
  return (table, { region, depth }, { features, growth }) => {
    const { scale } = region;
    if (depth === growth.maxDepth || scale === 0) return undefined;
    const eachRow = (): SecondOrderRegion[] =>
      Array.from(
        region.rows,
        (row) => new SecondOrderRegion(Int32Array.of(row), region.terms, growth),
      );
    const [slack, leastGain] = [NEAR[precision] * scale, swaps.leastGain ?? growth.gamma];
    const least = leastChild(growth);
    const tied = bestCandidates(table, region, {
      ...{ features, slack, floor: leastGain - slack },
      least: estimatesRows ? { ...least, rows: 1 } : least,
      overlooks: estimatesRows ? tooFewEstimated(table, eachRow(), least.rows, program) : undefined,
    });
    if (tied.length === 0) return undefined;

    const decrease = largest(tied.map(({ gain }) => gain));
    if (decrease <= leastGain + slack) {
      const steps = eachRow().map(({ gradient, curvature }) => gradient / curvature);
      if (isOneStep(steps) || !choices.tie('tieOrder', [false, true])) return undefined;
    }
    const { candidate, rule } = choose(table, { region, depth }, tied);
    return { feature: candidate.feature, rule, decrease, scale };
  };
}

/** @see spec/second-order.md#estimated-rows */
function tooFewEstimated(
  table: BinnedTable,
  eachRow: SecondOrderRegion[],
  leastRows: number,
  { choices }: Program,
): (candidate: Candidate) => boolean {
  const rowsPerCurvature = eachRow.length / sum(eachRow.map(({ curvature }) => curvature));
  return ({ feature, lower, missing, categories }) => {
    const { values, splits } = table.features[feature];
    const byBin = new Map<number, number>();
    for (const { rows, curvature } of eachRow.filter(({ rows }) => values[rows[0]] > lower)) {
      const x = values[rows[0]];
      const bin = typeof splits === 'object' ? splits.filter((edge) => edge < x).length : x;
      byBin.set(bin, (byBin.get(bin) ?? 0) + rowsPerCurvature * curvature);
    }
    const estimates = [...byBin.values()];
    const isClose = estimates.some((estimate) => Math.abs((estimate % 1) - 0.5) < NEAR.float32);
    if (missing ?? categories ?? isClose) choices.isInDoubt = true;
    const right = sum(estimates.map(Math.round));
    return Math.min(right, eachRow.length - right) < leastRows;
  };
}
