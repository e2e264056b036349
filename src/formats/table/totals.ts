// A spreadsheet's row of totals, which is no case to learn from. See spec/tables.md#totals.
import type { Cell } from '../../model/errors.ts';
import { sum } from '../../numerics/summation.ts';
import { largest, smallest } from '../../numerics/vector.ts';
import type { TableColumn } from './column.ts';

/** The rows of data whose label says that they sum up others. */
export interface LabelledRows {
  totals: number[];
  means: number[];
  extremes: number[];
}

const TOTAL =
  /\b((sub)?total[est]?|totaal|sum|suma|summ[ae]|somme|gesamt\w*|razem)\b|^\s*all\s*$|итого|合计|合計/i;
const MEAN = /\b(average|avg|mean|mittelwert|moyenne|promedio)\b/i;
const EXTREME = /^\s*(min|max)(\.|imum)?:?\s*$/i;

/** The label of such a row stands in one of its first cells. */
export const LABEL_CELLS = 3;

/** A sum of fewer numbers could be chance, unless the row says that it is a total. */
const LEAST_UNLABELLED_TERMS = 10;

/** Max is also a name, so such a row counts only this near the end. */
const FOOTER_ROWS = 8;

export function noteLabel(labelled: LabelledRows, cells: string[], row: number): void {
  const { totals, means, extremes } = labelled;
  const start = cells.slice(0, LABEL_CELLS);
  if (start.some((cell) => TOTAL.test(cell))) totals.push(row);
  else if (start.some((cell) => MEAN.test(cell))) means.push(row);
  else if (start.some((cell) => EXTREME.test(cell))) extremes.push(row);
}

/** A cell that sums up other rows, if there is one. */
export function totalCell(
  columns: TableColumn[],
  { totals, means, extremes }: LabelledRows,
): Cell | undefined {
  const last = (columns.at(0)?.numbers.length ?? 0) - 1;

  /** The row's first cell that passes the test, if at least this share of its numbers do. */
  function cellIf(row: number, share: number, test: SummaryTest): Cell[] {
    const filled = columns.filter(({ numbers }) => !Number.isNaN(numbers[row]));
    const passing = filled.filter(({ numbers }) => test(numbers, row));
    const isEnough = passing.length >= Math.max(1, share * filled.length);
    return isEnough ? [{ row, column: passing[0].name }] : [];
  }

  const isInFooter = extremes.length <= 2 && extremes[0] > last - FOOTER_ROWS;
  const cells = [
    // Within the table one sum may be chance: the third row of 1, 2, 3 is a "total loss".
    ...[...totals.slice(0, 2), ...totals.slice(-1)].flatMap((row) =>
      cellIf(row, row === 0 || row === last ? 0 : 0.6, isSum),
    ),
    // A label that comes again is a category, such as the grade "average".
    ...(means.length === 1 ? cellIf(means[0], 1, isMean) : []),
    ...(isInFooter && columns.some(isMeasured) ? cellIf(extremes[0], 1, isExtreme) : []),
    ...cellIf(last, 0.5, isLongSum),
  ];
  return cells.sort((a, b) => a.row - b.row).at(0);
}

type SummaryTest = (numbers: Float64Array, row: number) => boolean;

/** A total or first subtotal is the sum of the rows above it; one on top, of those below. */
const isSum: SummaryTest = (numbers, row) => {
  const terms = termsOf(row === 0 ? numbers.subarray(1) : numbers.subarray(0, row));
  return terms.length >= 2 && isNear(numbers[row], sum(terms), 1e-3);
};

const isLongSum: SummaryTest = (numbers, row) => {
  // A sum of positive terms is the largest number in its column. That rules most out quickly.
  if (largest(numbers) > (1 + 1e-5) * numbers[row]) return false;
  const terms = termsOf(numbers.subarray(0, row));
  const isTelling = terms.length >= LEAST_UNLABELLED_TERMS && terms.every((term) => term > 0);
  return isTelling && isNear(numbers[row], sum(terms), 1e-6);
};

const isMean: SummaryTest = (numbers, row) => {
  const above = numbers.subarray(0, row).filter((value) => !Number.isNaN(value));
  return above.length >= 3 && isNear(numbers[row], sum(above) / above.length, 0.02);
};

const isExtreme: SummaryTest = (numbers, row) =>
  [smallest, largest].some((extremeOf) => extremeOf(numbers.subarray(0, row)) === numbers[row]);

/** Among a few different numbers, many rows hold the least or the greatest. */
function isMeasured({ numbers }: TableColumn): boolean {
  return new Set(numbers).size > LEAST_UNLABELLED_TERMS;
}

function termsOf(numbers: Float64Array): Float64Array {
  return numbers.filter((value) => value !== 0 && !Number.isNaN(value));
}

/** A spreadsheet adds its exact values, but saves rounded ones. */
function isNear(shown: number, exact: number, tolerance: number): boolean {
  return Math.abs(shown / exact - 1) <= tolerance;
}
