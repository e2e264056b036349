// Which mark starts a table's decimals. See spec/tables.md#the-decimal-mark.
import type { NumberFormat } from '../../model/header.ts';
import { formatShownBy, type DecimalMark } from './cells.ts';
import type { FoundCell, TableColumn } from './column.ts';
import type { Layout } from './layout.ts';

export interface MarkOptions {
  /** The decimal mark, for a table whose numbers do not show it. The other mark then groups thousands. */
  decimal?: DecimalMark;
  /** The format of the table that a model was trained on. */
  remembered?: NumberFormat;
}

/** The format in which a table is read, and how sure that choice is. */
export interface ChosenFormat {
  format: NumberFormat;
  basis: 'known' | 'likely' | 'guess';
}

/** The first cells of the columns that are read as numbers, and of the others. */
export interface Evidence {
  read: string[];
  unread: string[];
}

/** The user's mark; or else the one that the first rows show, the model's, or the delimiter's. */
export function chooseFormat(
  { delimiter, sample }: Layout,
  { read, unread }: Evidence,
  { decimal, remembered }: MarkOptions,
): ChosenFormat {
  if (decimal) return { format: { decimal, grouped: true }, basis: 'known' };
  const usual: NumberFormat = { decimal: delimiter === ';' ? ',' : '.', grouped: false };
  const shownByRead = formatShownBy(read, usual.decimal);
  // The 2.1 of a column that is not read may be a version, and its 1.200.300 most likely is.
  const withDecimals = unread.filter((text) => !/^\d+([.,])\d+(\1\d+)+$/.test(text));
  const shownByUnread = formatShownBy(withDecimals, usual.decimal);
  const shown = shownByRead ?? shownByUnread;
  if (shown) {
    const isAsRemembered = remembered?.decimal === shown.decimal;
    const grouped = [shown, shownByUnread, remembered].some(
      (format) => format?.decimal === shown.decimal && format.grouped,
    );
    return {
      format: { ...shown, grouped },
      basis: shownByRead || isAsRemembered ? 'known' : 'likely',
    };
  }
  if (!remembered) return { format: usual, basis: delimiter === ',' ? 'likely' : 'guess' };
  // Commas between cells usually go with decimal points, and semicolons with decimal commas.
  const delimiterHints = ',;'.includes(delimiter) && sample.some((cells) => cells.length > 1);
  if (!delimiterHints || remembered.decimal === usual.decimal)
    return { format: remembered, basis: 'known' };
  // The table's own delimiter speaks against the model's mark.
  return { format: delimiter === ',' ? usual : remembered, basis: 'guess' };
}

/** The chosen format, once every row is read: a later row may have shown the mark. */
export function confirmFormat(chosen: ChosenFormat, columns: TableColumn[]): ChosenFormat {
  return columns.some((column) => column.showsMark && !column.keepsSpelling)
    ? { ...chosen, basis: 'known' }
    : chosen;
}

/** The first number of a column that may have been read a thousand times too small. */
export function doubtfulNumber(
  { basis }: ChosenFormat,
  column: TableColumn,
): FoundCell | undefined {
  const { firstAmbiguous, numbers } = column;
  if (basis === 'known' || !firstAmbiguous) return undefined;
  // A column that spells out 1500 does not group its thousands, or has had them read so.
  if (numbers.some((value) => Math.abs(value) >= 1000)) return undefined;
  // 1.024 is most likely what it seems, until it stands beside 631.
  return basis === 'guess' || column.hasHundreds ? firstAmbiguous : undefined;
}
