import type { Branch, Equation, TableBlock, Text } from './document.ts';
import type { Formula, Term } from './formula.ts';
import { columnDigits, digits } from './numbers.ts';
import { widthOf } from './width.ts';

/** Control characters and direction overrides as visible escapes, so that a name is only a name. */
function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Noncharacter_Code_Point}]/gu,
    (letter) => `\\u${Number(letter.codePointAt(0)).toString(16).padStart(4, '0')}`,
  );
}

/** How one format writes the three things that text is made of. */
export interface Notation {
  decimals: number;
  string(text: string): string;
  number(digits: string): string;
  formula(formula: Formula): string;
}

export function written(text: Text, notation: Notation): string {
  const spans = [text].flat().map((span) => {
    if (typeof span === 'string') return notation.string(visible(span));
    if (typeof span === 'object' && 'terms' in span) return notation.formula(span);
    return notation.number(digits(span, notation.decimals));
  });
  return spans.join('');
}

/** A table's head and rows, and for each column whether it holds numbers. */
export function writtenTable(
  { columns }: TableBlock,
  notation: Notation,
): { head: string[]; rows: string[][]; isNumeric: boolean[] } {
  const numbers = columns.map(({ cells }) => columnDigits(cells, notation.decimals));
  const cellAt = (row: number, j: number): string =>
    numbers[j] ? notation.number(numbers[j][row]) : written(columns[j].cells[row], notation);
  return {
    head: columns.map(({ head }) => written(head, notation)),
    rows: columns[0].cells.map((_, row) => columns.map((_, j) => cellAt(row, j))),
    isNumeric: numbers.map(Boolean),
  };
}

/** A tree as an outline: each node's line, and how far it is indented. */
export function writtenOutline(
  { text, children }: Branch,
  notation: Notation,
  depth = 0,
): { line: string; depth: number }[] {
  const below = children.flatMap((child) => writtenOutline(child, notation, depth + 1));
  return [{ line: written(text, notation), depth }, ...below];
}

/** Terminal text, which other formats also measure by. */
export function plainNotation(decimals: number): Notation {
  return {
    decimals,
    string: String,
    number: String,
    formula: (formula) => plainFormula(formula, decimals),
  };
}

/** Whether an equation is short enough for a single line. */
export function fitsOneLine({ steps }: Equation, decimals: number, width = 72): boolean {
  return widthOf(steps.map((step) => plainFormula(step, decimals)).join(' = ')) <= width;
}

function plainFormula(formula: Formula, decimals: number): string {
  const operand = (part: Formula): string => {
    const inside = plainFormula(part, decimals);
    return /^[^ ]*$/.test(inside) ? inside : `(${inside})`;
  };
  const line = joinedTerms(formula, (term) => {
    if (typeof term === 'string') return term;
    if (typeof term === 'number' || 'datum' in term) return digits(term, decimals);
    if ('radicand' in term) return `√${operand(term.radicand)}`;
    return `${operand(term.above)} / ${operand(term.below)}`;
  });
  return line
    .replace(/_\{([^}]*)\}/g, (_, subscript: string) => lowered(subscript))
    .replace(/\^\{([^}]*)\}/g, '^$1');
}

function lowered(subscript: string): string {
  if (!/^[\d,]+$/.test(subscript)) return `_${subscript}`;
  return subscript.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
}

/** The terms in a row. A negative number after an operator gets its brackets. */
export function joinedTerms({ terms }: Formula, write: (term: Term) => string): string {
  const parts = terms.map((term, i) => {
    const [part, before] = [write(term), terms[i - 1]];
    const followsOperator = typeof before === 'string' && /[+−×] ?$/.test(before);
    return followsOperator && part.startsWith('-') ? `(${part})` : part;
  });
  return parts.join('');
}
