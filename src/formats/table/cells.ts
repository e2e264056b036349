import type { NumberFormat } from '../../model/header.ts';

// What the text of one cell means. See spec/tables.md#cells.

export type DecimalMark = NumberFormat['decimal'];

const MISSING = /^(|na|n\/a|#n\/[abd]|#nv|#н\/д|<na>|[+-]?nan|null|\?|\\n)$/i;
/** #DIV/0!, #NAME? and their translations; LibreOffice's Err:502. */
const FORMULA_ERROR = /^(#[¡¿]?\p{Lu}[\p{Lu}./0]+[!?]|Err:5\d\d)$/u;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(inity)?$/i;

/** Thousands in groups of three, separated by the mark that is not the decimal one. */
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};
/** Spaces and apostrophes can only group. */
const SPACED = /^[+-]?[1-9]\d{0,2}([\s'’]\d{3})+([.,]\d*)?$/;
/** 1,234 and 1.234 are each a thousand in one country and a little over 1 in another. */
const AMBIGUOUS = /^[+−-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** 192.168.100.200 is no number of billions. */
const NETWORK_ADDRESS = /^([12]\d\d|\d\d?)(\.[12]\d\d){3}$/;

/** Text without the spaces around it, nor the marks of no width that come with text from the web. */
export function visible(text: string): string {
  return text.replace(/[\u200b\u200e\u200f\u2060]/g, '').trim();
}

/** A cell without the spaces around it, nor the quotes that a leading space hid from the parser. */
export function trimmed(cell: string): string {
  const text = visible(cell);
  const isQuoted = cell.startsWith(' ') && /^".*"$/s.test(text);
  return isQuoted ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

/** What two spellings of a column's name have in common. */
export function nameKey(name: string): string {
  return visible(name).normalize().toLowerCase();
}

/** Whether the text marks a missing value. "None" and Stata's dot do so only among numbers. */
export function isMissing(text: string, among: 'numbers' | 'text'): boolean {
  return MISSING.test(text) || (among === 'numbers' && (text === 'None' || text === '.'));
}

/** Whether the text is what a spreadsheet shows for a formula that failed. */
export function isFormulaError(text: string): boolean {
  return FORMULA_ERROR.test(text);
}

/** The number that the text spells, or NaN. */
export function numberIn(text: string, { decimal, grouped }: NumberFormat): number {
  let plain = text.replace('−', '-');
  if (SPACED.test(plain)) plain = plain.replace(/[\s'’]/g, '');
  if (grouped && GROUPED[decimal].test(plain)) plain = plain.replaceAll(otherMark(decimal), '');
  if (plain.includes(otherMark(decimal))) return NaN;
  plain = plain.replace(',', '.');
  if (INFINITE.test(plain)) return plain.startsWith('-') ? -Infinity : Infinity;
  return DECIMAL.test(plain) ? Number(plain) : NaN;
}

/** Whether a number's mark could as well group thousands as start decimals. */
export function isAmbiguous(text: string): boolean {
  return AMBIGUOUS.test(text);
}

/** The format of most of the numbers that can be read only one way, if any. `usual` wins a tie. */
export function formatShownBy(cells: string[], usual: DecimalMark): NumberFormat | undefined {
  const unambiguous = cells.filter(
    (text) => /[.,]/.test(text) && !isAmbiguous(text) && !NETWORK_ADDRESS.test(text),
  );
  const [forUsual, forOther] = [usual, otherMark(usual)].map(
    (decimal) =>
      unambiguous.filter((text) => !Number.isNaN(numberIn(text, { decimal, grouped: true })))
        .length,
  );
  if (forUsual + forOther === 0) return undefined;
  const decimal = forOther > forUsual ? otherMark(usual) : usual;
  return {
    decimal,
    grouped: unambiguous.some((text) => GROUPED[decimal].test(text.replace('−', '-'))),
  };
}

/** Whether the text is a number under some choice of decimal mark. */
export function isNumberSomewhere(text: string): boolean {
  if (NETWORK_ADDRESS.test(text)) return false;
  const marks = ['.', ','] as const;
  return marks.some((decimal) => !Number.isNaN(numberIn(text, { decimal, grouped: true })));
}

function otherMark(mark: DecimalMark): DecimalMark {
  return mark === '.' ? ',' : '.';
}
