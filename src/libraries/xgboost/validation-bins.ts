import type { SecondOrderModel } from '../../model/second-order.ts';
import { largest, type Columns } from '../../numerics/vector.ts';
import { codeCountOf } from './categories.ts';

/**
 * An estimator keeps only the bins of its validation rows, and those are the training rows' bins.
 * So a number or a category beyond the last bin is watched as if it were in it.
 *
 * @see spec/evidence.md#early-stopping
 */
export function inTrainingBins(
  validation: Columns,
  training: Columns,
  { categorical = [], parameters }: SecondOrderModel,
): Columns {
  return validation.map((column, j) => {
    const numbered = parameters.growth?.categoryScan?.numbered.at(j) ?? [];
    if (!categorical.includes(j) || numbered.length === 0) {
      const last = largest(training[j]);
      return column.map((x) => Math.min(x, last));
    }
    const codeCount = codeCountOf(training[j], numbered);
    const beyond = new Set(numbered.slice(codeCount));
    return column.map((x) => (beyond.has(x) ? numbered[codeCount - 1] : x));
  });
}
