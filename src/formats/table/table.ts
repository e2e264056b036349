import { DataError, quoted, type Cell } from '../../model/errors.ts';
import { requireWithin } from '../../model/limits.ts';
import { nameKey, trimmed } from './cells.ts';
import { TableColumn } from './column.ts';
import { chooseFormat, confirmFormat } from './decimal-mark.ts';
import type { ChosenFormat, MarkOptions } from './decimal-mark.ts';
import { excerpt, listed } from './excerpts.ts';
import { INDEX_NAME, looksLikeData, mayHaveRowNames, repeats, respelled } from './header.ts';
import type { Layout } from './layout.ts';
import { eachRecord } from './records.ts';
import {
  isEmpty,
  isUnderline,
  refuseIndexName,
  requireEmptyAt,
  requireWidth,
} from './row-shape.ts';
import { LABEL_CELLS, noteLabel, totalCell, type LabelledRows } from './totals.ts';
import { fillColumn, rowCountOf, type TypedColumns } from './typed.ts';

/** A table's text: whole, or in pieces. */
export type TableText = string | Iterable<string>;

/** A table's text, or its columns where the cells have types already. */
export type TableSource = TableText | TypedColumns;

export interface TableOptions extends MarkOptions {
  /** Names that the header should hold. They tell it from a title. */
  expected?: readonly string[];
  /** The names by which the header's columns are known. Every other option sees these. */
  renamed?: (names: string[]) => string[];
  /** Which columns to read. By default, all. */
  wanted?: (name: string) => boolean;
  /** The columns whose spelling is kept even where it is a number's. */
  text?: readonly string[];
  /** Under this header, which full rows of empty cells are data: all, or those above a filled row. By default, none. */
  keptEmptyRows?: (names: readonly string[]) => 'all' | 'inner';
}

export interface Table {
  /** Every name in the header. */
  names: string[];
  /** The wanted columns, in the file's order. */
  columns: Map<string, TableColumn>;
  /** The number that a spreadsheet shows beside each row of data. */
  rowNumbers: number[];
  /** How its numbers were read. */
  numbers: ChosenFormat;
  /** The rows that have a label such as "Total". */
  labelled: LabelledRows;
}

/** A fault at a cell, whose row is counted in the file, header and titles included. */
export class TableError extends DataError {
  override name = 'TableError';

  /** `cell.row` counts the rows of data. */
  constructor({ rowNumbers }: Pick<Table, 'rowNumbers'>, problem: string, { row, column }: Cell) {
    super(problem, { row: rowNumbers[row] - 1, column });
  }
}

/**
 * The columns of a CSV file, as people save it.
 *
 * @see spec/tables.md
 */
export function readTable(source: TableSource, options: TableOptions = {}): Table {
  const table =
    source instanceof Map ? typedTable(source, options) : textTable(source as TableText, options);
  if (!table?.rowNumbers.length) throw new DataError('the table has no rows of data');
  return { ...table, numbers: confirmFormat(table.numbers, [...table.columns.values()]) };
}

function textTable(text: TableText, options: TableOptions): Table | undefined {
  let reader: RowReader | undefined;
  const chunks = typeof text === 'string' ? pieces(text) : text;
  eachRecord(chunks, new Set(options.expected?.map(nameKey)), (cells, rowNumber, layout) => {
    if (reader) reader.read(cells, rowNumber);
    else reader = readerUnder(cells.map(trimmed), layout, options);
  });
  return reader?.table;
}

/** Such a table has no title, no row for its names, and no choice of decimal mark. */
function typedTable(source: TypedColumns, options: TableOptions): Table {
  const rowCount = rowCountOf(source);
  const names = knownNames([...source.keys()].map(trimmed), options);
  const layout = { delimiter: ',', headerRow: 0, sample: [] };
  const table = emptyTable(names, layout, {
    ...options,
    decimal: undefined,
    remembered: undefined,
  });
  requireWithin('cells', rowCount * table.columns.size, 'cells in a table');
  const all = [...source.values()];
  names.forEach((name, j) => {
    const column = table.columns.get(name);
    if (column) fillColumn(column, all[j]);
  });
  const first = all.slice(0, LABEL_CELLS);
  for (let row = 0; row < rowCount; row++) {
    table.rowNumbers.push(row + 1);
    const texts = first.map((cells) => cells[row]).filter((cell) => typeof cell === 'string');
    noteLabel(table.labelled, texts, row);
  }
  return table;
}

/** The column of that name. */
export function columnOf({ columns, names }: Table, name: string): TableColumn {
  const column = columns.get(name);
  if (column) return column;
  // One name with spaces in it is most likely a whole header, of a file that spaces divide.
  const isUndivided = names.length === 1 && names[0].split(/ +/).includes(name);
  const advice = isUndivided ? ' as one name; separate the cells by commas, and not by spaces' : '';
  throw new DataError(
    `there is no column ${quoted(name)}; the header has ${listed(names)}${advice}`,
  );
}

/** Refuses a table in which a row sums up others. */
export function refuseTotals(table: Table): void {
  const cell = totalCell([...table.columns.values()], table.labelled);
  if (cell) throw new TableError(table, 'this row sums up the others; delete it', cell);
}

/** A table that grows by each row that is read. */
interface RowReader {
  table: Table;
  read(cells: string[], rowNumber: number): void;
}

function readerUnder(header: string[], layout: Layout, options: TableOptions): RowReader {
  const { wanted = () => true, keptEmptyRows } = options;
  const names = namesIn(header, layout, options);
  const table = emptyTable(names, layout, options);
  const columns = names.map((name) => table.columns.get(name));
  // Only the first column may hold data without a name: it is the index that pandas and R write.
  const nameless = [...header.keys()].filter((j) => j > 0 && !names.at(j) && wanted(''));
  const isHeader = repeats(header);
  const kept = keptEmptyRows?.(names);
  const emptyCells = names.map(() => '');
  /** The numbers of empty rows that are data if a filled row follows. */
  const waiting: number[] = [];

  function add(cells: string[], rowNumber: number): void {
    const rowCount = table.rowNumbers.push(rowNumber);
    requireWithin('cells', rowCount * Math.max(table.columns.size, 5), 'cells in a table');
    for (let j = 0; j < columns.length; j++) columns[j]?.add(cells[j]);
  }

  function read(cells: string[], rowNumber: number): void {
    if (cells.every(isEmpty) && (kept !== 'all' || cells.length < names.length)) {
      if (kept && cells.length >= names.length) waiting.push(rowNumber);
      return;
    }
    if (rowNumber === layout.headerRow + 2) {
      if (isUnderline(cells, layout.delimiter)) return;
      if (names[0] === '' && layout.headerRow > 0) refuseIndexName(cells, rowNumber);
    }
    if (cells.length !== header.length) requireWidth(cells, rowNumber, names.length);
    requireEmptyAt(nameless, cells, rowNumber);
    if (isHeader(cells)) throw new DataError(`row ${rowNumber} repeats the header; delete it`);
    for (const emptyRow of waiting.splice(0)) add(emptyCells, emptyRow);
    noteLabel(table.labelled, cells, table.rowNumbers.length);
    add(cells, rowNumber);
  }

  return { table, read };
}

function namesIn(header: string[], { sample, headerRow }: Layout, options: TableOptions): string[] {
  requireWithin('columns', header.length, `columns, but the header has ${header.length}`);
  if (looksLikeData(header, sample, options.expected ?? [])) {
    throw new DataError(
      `the table has no header: row ${headerRow + 1} (${listed(header)}) looks like the rows below it; start the file with a row that names each column in words`,
    );
  }
  if (mayHaveRowNames(header, sample)) {
    throw new DataError(
      'the rows have one cell more than the header; if their first is a row name, as R writes it, start the header with a delimiter. Otherwise end the header with one, or put quotes around a cell that holds the delimiter',
    );
  }
  return knownNames(header, options);
}

function knownNames(header: string[], { expected = [], renamed }: TableOptions): string[] {
  const spelledAsExpected = respelled(header, expected);
  const names = renamed?.(spelledAsExpected) ?? spelledAsExpected;
  while (names.at(-1) === '') names.pop();
  return names;
}

function emptyTable(names: string[], layout: Layout, options: TableOptions): Table {
  const { wanted = () => true, text = [], expected = [] } = options;
  const spelled = new Set(text);
  const isIndex = (name: string): boolean =>
    name === '' || (INDEX_NAME.test(name) && !expected.includes(name));
  const isRead = (name: string): boolean => !isIndex(name) && wanted(name);
  const cellsWhere = (test: (name: string) => boolean): string[] => {
    const isIn = names.map(test);
    return layout.sample.flatMap((cells) => cells.filter((_, j) => isIn[j]));
  };
  const evidence = {
    read: cellsWhere((name) => isRead(name) && !spelled.has(name)),
    unread: cellsWhere((name) => !isRead(name) || spelled.has(name)),
  };
  const numbers = chooseFormat(layout, evidence, options);
  const columns = new Map<string, TableColumn>();
  for (const name of names.filter(isRead)) {
    if (columns.has(name)) throw new DataError(`two columns are named ${excerpt(name)}`);
    columns.set(name, new TableColumn(name, numbers.format, spelled.has(name)));
  }
  const named = names.filter((name) => name !== '');
  const labelled = { totals: [], means: [], extremes: [] };
  return { names: named, columns, rowNumbers: [], numbers, labelled };
}

function* pieces(text: string): Generator<string> {
  const size = 1 << 18;
  for (let start = 0; start < text.length; start += size) yield text.slice(start, start + size);
}
