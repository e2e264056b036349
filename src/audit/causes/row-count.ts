import type { TrainingSet } from '../../algorithms/training-set.ts';
import { grouped } from '../../formats/counts.ts';
import type { ForestModel } from '../../model/forest.ts';
import { sum } from '../../numerics/summation.ts';
import { isWithin } from '../range.ts';
import type { StoredTree } from '../second-order/tree.ts';
import type { AuditReport, Cause } from '../verdict.ts';
import type { RootCount } from './clues.ts';

/** Two random samples' sizes differ by a standard deviation of under √n. This many are no chance. */
const DEVIATIONS = 5;
/** How far float32 may put a count off, as a share of it, when it is read from a sum. */
const ROUNDING = 2e-6;

/**
 * Says so if the first tree learned from more rows than the table gives, or from fewer.
 *
 * @see spec/audit.md#another-number-of-rows
 */
export function otherRowCount(count: RootCount | undefined, tableRows: number): Cause | undefined {
  if (!count) return undefined;
  const { stored, expected, isDrawn, isWeight } = count;
  const allowed = isDrawn ? DEVIATIONS * Math.sqrt(expected) : 0;
  if (!(Math.abs(stored - expected) > allowed)) return undefined;
  const estimate = (tableRows * stored) / expected;
  const trainedRows = isDrawn ? Number(estimate.toPrecision(2)) : Math.round(estimate);
  const doubt = isWeight ? ' Row weights that are whole numbers would look the same.' : '';
  const description = `The model was trained on about ${grouped(trainedRows)} rows; the table has ${grouped(tableRows)}.${doubt}`;
  return { kind: 'rows', description, trainedRows };
}

/** A CART tree's count, once the report has reason to blame the data. */
export function cartRootCount(
  { hint, findings }: AuditReport,
  tableRows: number,
): RootCount | undefined {
  const root = findings.find(
    ({ equation, round = 1, node }) => equation === 'cart/partition' && round === 1 && node === 0,
  );
  if (!hint || !root) return undefined;
  const [stored, expected] = [Number(root.found), Number(root.expected)];
  return { stored, expected, isDrawn: expected !== tableRows };
}

/** The size of a forest's bags, if each was to be as large as the table, and all agree. */
export function bagCount(
  { parameters, rounds }: ForestModel,
  set: TrainingSet,
  tableRows: number,
): RootCount | undefined {
  const [stored, ...others] = new Set(rounds.map(({ sample }) => sample?.length));
  if (stored === undefined || others.length > 0 || parameters.maxSamples !== null) return undefined;
  // Rows of zero weight need not be counted.
  return stored === set.targets.length
    ? undefined
    : { stored, expected: tableRows, isDrawn: false };
}

/** The count of a tree that drew a share of the rows, if its leaves' counts add up to it. */
export function rootCountOf(
  nodes: readonly { split?: object; rows?: number }[],
  share: number,
  tableRows: number,
): RootCount | undefined {
  const stored = sum(nodes.map(({ split, rows = NaN }) => (split ? 0 : rows)));
  if (stored !== nodes[0].rows) return undefined;
  return { stored, expected: share * tableRows, isDrawn: share < 1 };
}

/** The count of a model's first second-order tree, unless some unknown setting may have left rows out. */
export function secondOrderRootCount({ model, nodes, terms }: StoredTree): RootCount | undefined {
  const { growth, unconfirmed, uncertainRounds } = model.parameters;
  const hidesRows = model.unsupported?.some(({ hides }) => ['rows', 'values'].includes(hides));
  if (!growth || unconfirmed === 'defaults' || uncertainRounds || hidesRows) return undefined;
  const [share, [h]] = [growth.subsample ?? 1, terms.weights];
  if (nodes[0].rows !== undefined) return rootCountOf(nodes, share, terms.weights.length);

  // Where every row has the same h, H / h is a count.
  if (terms.weights.some((other) => other !== h)) return undefined;
  const counted = nodes.map(({ split, curvature = NaN }) => {
    const rows = Math.round(curvature / h);
    return { split, rows: isWithin(curvature / h, rows, ROUNDING * rows) ? rows : NaN };
  });
  const count = rootCountOf(counted, share, terms.weights.length);
  return count && { ...count, isWeight: true };
}
