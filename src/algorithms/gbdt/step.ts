import type { LeafRows, RoutingNode } from '../../equations/cart/tree-function.ts';
import { additiveModel, addTree } from '../../equations/gbdt/additive-model.ts';
import { meanLoss, type Observations, type RawScores, type RoundLoss } from '../../losses/loss.ts';
import type { Columns } from '../../numerics/vector.ts';

/** A tree that was just grown, and the rows of its sample in each leaf. */
export interface NewTree {
  nodes: readonly (RoutingNode & { value?: number })[];
  leaves: LeafRows;
}

/** Every training row's score after a new tree. Rows that the grower has parted need no routing. */
export function stepped(
  before: Float64Array,
  { nodes, leaves }: NewTree,
  columns: Columns,
  learningRate: number,
): Float64Array {
  const parted = leaves.reduce((count, [, rows]) => count + rows.length, 0);
  return parted === before.length
    ? addTree(before.slice(), nodes, leaves, learningRate)
    : additiveModel(before, [nodes], columns, learningRate);
}

/** A round's report with its training loss, which is worked out only if someone reads it. */
export function withTrainingLoss<Report extends { scores: RawScores }>(
  report: Report,
  loss: RoundLoss,
  rows: Observations,
): Report & { trainingLoss: number } {
  return withLazy(report, 'trainingLoss', () => meanLoss(loss, rows, report.scores));
}

/** Gives a report a field that is worked out when it is first read. */
export function withLazy<Report extends object, Name extends string, Value>(
  report: Report,
  name: Name,
  workOut: () => Value,
): Report & Record<Name, Value> {
  let known: Value | undefined;
  const field = { enumerable: true, configurable: true, get: () => (known ??= workOut()) };
  return Object.defineProperty(report, name, field) as Report & Record<Name, Value>;
}
