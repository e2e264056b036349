import type { TreeClassifierParameters } from '../../model/parameters.ts';
import { MASSES, type Terms } from '../sums.ts';
import { runningError, type RowRun, type Scoring } from './criterion.ts';

export type ImpurityName = TreeClassifierParameters['criterion'];

/** A side's cost W I, from a tally that one row changes in one step, however many classes there are. */
interface RunningCost {
  /** The tally once one class's mass has grown. */
  tally(tally: number, before: number, after: number): number;
  cost(tally: number, weight: number): number;
}

const timesLog = (mass: number): number => (mass > 0 ? mass * Math.log2(mass) : 0);

const RUNNING_COSTS: Record<ImpurityName, RunningCost> = {
  gini: {
    tally: (squares, before, after) => squares + after * after - before * before,
    cost: (squares, weight) => weight - squares / weight,
  },
  entropy: {
    tally: (logs, before, after) => logs + timesLog(after) - timesLog(before),
    cost: (logs, weight) => timesLog(weight) - logs,
  },
  error: {
    tally: (heaviest, _, after) => Math.max(heaviest, after),
    cost: (heaviest, weight) => weight - heaviest,
  },
};

const MASSES_SO_FAR = new Float64Array(0x10000);

/**
 * Each side's part in the gain: half the node's impurity, less its own cost.
 *
 * @see spec/cart.md#ceilings-in-small-nodes
 */
export function runningScores(
  name: ImpurityName,
  { width, weights, kinds }: Terms,
  impurity: number,
  nodeWeight: number,
): Scoring['runningScores'] {
  const running = RUNNING_COSTS[name];
  function scoresFrom(
    first: number,
    step: 1 | -1,
    { order, count }: RowRun,
    scores: Float64Array,
  ): void {
    const masses = MASSES_SO_FAR;
    // Entropy's tally is larger than the weight by its logarithm.
    const most = impurity / 2 + runningError(count) * (1 + 32 - Math.clz32(count));
    for (let kind = 0; kind !== width - MASSES; kind++) masses[kind] = 0;
    for (let i = 0, weight = 0, tally = 0; i !== count; i++) {
      const row = order[first + step * i];
      const before = masses[kinds[row]];
      masses[kinds[row]] = before + weights[row];
      weight += weights[row];
      tally = running.tally(tally, before, before + weights[row]);
      scores[i] = most - running.cost(tally, weight) / nodeWeight;
    }
  }
  return (run, before, after) => {
    scoresFrom(run.first, 1, run, before);
    scoresFrom(run.first + run.count - 1, -1, run, after);
  };
}
