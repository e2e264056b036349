// Text to rows of cells, a piece at a time, so that a large file is never held whole.
import Papa from 'papaparse';
import { DataError, quoted } from '../../model/errors.ts';
import { LIMITS, requireWithin } from '../../model/limits.ts';
import { layoutOf, SAMPLE_ROWS, type Layout } from './layout.ts';

/** Calls `onRow` for the header and each row below it, numbered as a spreadsheet numbers them. */
export function eachRecord(
  chunks: Iterable<string>,
  expected: ReadonlySet<string>,
  onRow: (cells: string[], rowNumber: number, layout: Layout) => void,
): void {
  let layout: Layout | undefined;
  let rest = '';
  let rowCount = 0;

  /** The last row of the text so far may go on in the next piece, so it waits in `rest`. */
  const parse = (isLast: boolean): void => {
    const known = (layout ??= layoutOf(requireText(rest), expected));
    // Papa Parse would drop a byte-order mark, and count its places from after that.
    const text = rest.replace(/^\ufeff+/, '');
    let used = 0;
    eachRow(text, known.delimiter, isLast, ({ data, errors, meta }) => {
      if (errors.length > 0)
        throw new DataError(`row ${rowCount + 1}: ${whyMisquoted(text.slice(used))}`);
      if (rowCount++ >= known.headerRow) onRow(data, rowCount, known);
      used = meta.cursor;
    });
    rest = text.slice(used);
  };

  for (const piece of withPlainLineEnds(chunks)) {
    rest += piece;
    if (layout || holdsSample(rest)) parse(false);
    const what = `characters in a row; row ${rowCount + 1} is longer, or has a quote that is never closed`;
    requireWithin('rowCharacters', rest.length, what);
  }
  parse(true);
}

/** A row's cells and faults, and the place in the text where it ends. */
type Row = Papa.ParseStepResult<string[]>;

/** No list of rows is kept, since the garbage collector would copy every cell in it. */
function eachRow(
  text: string,
  delimiter: string,
  withLast: boolean,
  take: (row: Row) => void,
): void {
  let last: Row | undefined;
  const step = (row: Row): void => {
    if (last) take(last);
    last = row;
  };
  Papa.parse<string[]>(text, { delimiter, newline: '\n', step });
  if (last && withLast) take(last);
}

/** R's `write.table` puts spaces between quoted names. */
function whyMisquoted(row: string): string {
  return /^"[^"\n]*" +"/.test(row)
    ? 'its cells are separated by spaces; separate them by commas, as write.csv does in R'
    : 'a quoted cell is not closed properly; inside quotes, write a quote twice';
}

function holdsSample(text: string): boolean {
  return (
    text.length > LIMITS.rowCharacters / 4 || text.split('\n', SAMPLE_ROWS + 1).length > SAMPLE_ROWS
  );
}

function requireText(start: string): string {
  if (start.includes('\0'))
    throw new DataError('this is not a text table; save it as CSV in UTF-8');
  if (/^\s*(\[\s*)?\{\s*"/.test(start)) {
    throw new DataError('this is JSON, and not a table; give a CSV or Parquet file here');
  }
  return start;
}

/** The text with every line ending in \n, without a byte-order mark or the line ends that close it. */
function* withPlainLineEnds(chunks: Iterable<unknown>): Generator<string> {
  let withheld = '';
  let isFirst = true;
  for (const chunk of chunks) {
    if (typeof chunk !== 'string') {
      throw new DataError(`each piece of a table must be text, but one is ${quoted(chunk)}`);
    }
    let end = chunk.length;
    while (end > 0 && '\r\n'.includes(chunk[end - 1])) end--;
    if (end > 0) {
      const text = withheld + chunk.slice(isFirst && chunk.startsWith('\ufeff') ? 1 : 0, end);
      yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
      [withheld, isFirst] = ['', false];
    }
    withheld += chunk.slice(end);
    requireWithin('rowCharacters', withheld.length, 'empty lines in a row');
  }
}
