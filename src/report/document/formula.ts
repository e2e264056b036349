/** A number from the user's data. It is shown as it was typed, and not padded to the decimals. */
export interface Datum {
  datum: number;
  /** For a threshold, the nearest values on its left and right. No rounding takes it past them. */
  gap?: [lastLeft: number, firstRight: number];
}

export type Term =
  | string
  | number
  | Datum
  | { above: Formula; below: Formula }
  | { radicand: Formula };

/** Mathematics that holds only our own symbols and numbers: never a user's text. */
export interface Formula {
  terms: Term[];
}

/**
 * A formula, written as it reads: math`α_{${round}} = ½ ln(${odds})`.
 *
 * Symbols are Unicode, `_{…}` is a subscript and `^{…}` a power. A run of letters is one upright
 * word, so factors need a space between them. Whole numbers show no decimals.
 */
export function math(
  literals: TemplateStringsArray,
  ...values: (number | Datum | Formula)[]
): Formula {
  const terms = literals.flatMap((literal, i) => [literal, ...termsOf(values.at(i))]);
  return { terms: terms.filter((term) => term !== '') };
}

function termsOf(value: number | Datum | Formula | undefined): Term[] {
  if (value === undefined) return [];
  return typeof value === 'object' && 'terms' in value ? value.terms : [value];
}

export function datum(value: number): Datum {
  return { datum: value };
}

export function fraction(above: number | Formula, below: number | Formula): Formula {
  return { terms: [{ above: math`${above}`, below: math`${below}` }] };
}

const MOST_TERMS = 8;

/** The items with an operator between them. A long series keeps its first three and its last. */
export function series<Item>(
  items: ArrayLike<Item>,
  operator: '+' | '×' | ',',
  termOf: (item: Item, index: number) => Formula,
): Formula {
  const at = (index: number): Formula => termOf(items[index], index);
  const shown =
    items.length <= MOST_TERMS
      ? Array.from(items, termOf)
      : [at(0), at(1), at(2), math`⋯`, at(items.length - 1)];
  const separator = operator === ',' ? ', ' : ` ${operator} `;
  return { terms: shown.flatMap(({ terms }, i) => (i === 0 ? terms : [separator, ...terms])) };
}

/** v₁ + v₂ + …, or w₁ × v₁ + w₂ × v₂ + … when the weights are not all 1. */
export function sumOf(values: ArrayLike<number>, weights?: Float64Array): Formula {
  if (values.length === 0) return math`0`;
  const isPlain = !weights || weights.every((weight) => weight === 1);
  return series(values, '+', (value, i) =>
    isPlain ? math`${value}` : math`${datum(weights[i])} × ${value}`,
  );
}
