// Whether a row fits under its header. See spec/tables.md#layout.
import { DataError } from '../../model/errors.ts';
import { isNumberSomewhere } from './cells.ts';
import { excerpt } from './excerpts.ts';

export function requireWidth(cells: string[], rowNumber: number, width: number): void {
  if (cells.length >= width && cells.slice(width).every(isEmpty)) return;
  const count = cells.length === 1 ? 'one cell' : `${cells.length} cells`;
  const advice =
    cells.length > width
      ? 'put quotes around a cell that holds the delimiter'
      : `it starts with ${excerpt(cells[0])}`;
  throw new DataError(`row ${rowNumber} has ${count}, but the header has ${width}; ${advice}`);
}

export function requireEmptyAt(nameless: number[], cells: string[], rowNumber: number): void {
  for (const j of nameless) {
    if (isEmpty(cells.at(j) ?? '')) continue;
    throw new DataError(
      `row ${rowNumber} has ${excerpt(cells[j])} in column ${j + 1}, which has no name in the header`,
    );
  }
}

/** Below a header of several rows, pandas gives the name of the index a row of its own. */
export function refuseIndexName([first, ...others]: string[], rowNumber: number): void {
  if (isEmpty(first) || isNumberSomewhere(first) || !others.every(isEmpty)) return;
  throw new DataError(
    `row ${rowNumber} has only ${excerpt(first)}, which may be the name of pandas's index; delete that row`,
  );
}

/** The line that Markdown and SQL clients draw under a header. Elsewhere, a single dash is a value. */
export function isUnderline(cells: string[], delimiter: string): boolean {
  const dashes = delimiter === '|' ? '-' : '---';
  return cells.some((text) => text.includes(dashes)) && /^[-+:\s]*$/.test(cells.join(''));
}

export function isEmpty(cell: string): boolean {
  return cell.trim() === '';
}
