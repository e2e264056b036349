import { hyphenated } from '../formats/hyphenated.ts';
import type { Side } from '../equations/cart/missing-side.ts';
import { goesLeft } from '../equations/cart/partition.ts';
import { textFeatures } from '../model/encoding.ts';
import { quoted } from '../model/errors.ts';
import type { ModelHeader } from '../model/header.ts';
import type { Model } from '../model/model.ts';
import type { SecondOrderSplit } from '../model/second-order.ts';
import { text, type Text } from './document/document.ts';
import { math } from './document/formula.ts';
import { defaultsOf, requestOf } from './request.ts';

const ALWAYS_STATED = ['loss', 'criterion', 'nEstimators', 'learningRate', 'maxDepth'];

/** The main parameters and any that differ from their defaults, as the command line names them. */
export function settingsOf(model: Model): string {
  const { algorithm, parameters } = requestOf(model);
  const defaults = defaultsOf(algorithm);
  const settings = Object.entries(parameters)
    .flatMap(ungrouped)
    .filter(([name, value]) => ALWAYS_STATED.includes(name) || value !== defaults[name])
    .map(([name, value]) => {
      const option = hyphenated(name);
      return `${option} ${asTyped(name, value)}`;
    });
  return `Settings: ${settings.join(', ')}.`;
}

function asTyped(name: string, value: unknown): string {
  if (name === 'monotoneConstraints') {
    const inQuotes = (column: string): string => (column.includes(',') ? `"${column}"` : column);
    const constraints = Object.entries(value as Record<string, number>);
    return constraints.map(([column, direction]) => `${inQuotes(column)}=${direction}`).join(',');
  }
  return typeof value === 'string' ? value : JSON.stringify(value ?? undefined) || 'none';
}

/** An imported second-order model keeps the settings of its trees in a group. */
function ungrouped([name, value]: [string, unknown]): [string, unknown][] {
  return name === 'growth' ? Object.entries(value ?? {}) : [[name, value]];
}

type WithoutChildren<Each> = Each extends unknown ? Omit<Each, 'left' | 'right'> : never;

/** A rule on a feature. */
export type SplitRule = WithoutChildren<SecondOrderSplit>;

/** A feature, with the text that each of its codes stands for if it came from a text column. */
export interface NamedFeature {
  name: string;
  categories?: readonly string[];
  /** For a one-hot feature, the column and the text in it that make it 1. */
  indicates?: { column: string; category: string };
}

export function namedFeature(
  { features, encodings }: { features: readonly string[] } & Pick<ModelHeader, 'encodings'>,
  feature: number,
): NamedFeature {
  const name = features[feature];
  for (const encoding of encodings ?? []) {
    const { kind, column, categories } = encoding;
    if (!name.startsWith(column)) continue;
    const place = textFeatures(encoding).findIndex((made) => made.name === name);
    if (place === -1) continue;
    if (kind === 'codes') return { name, categories };
    return { name, indicates: { column, category: categories[place] } };
  }
  return { name };
}

/** One side of a split on a one-hot feature, such as "colour is not Red"; none for any other split. */
export function oneHotRule(
  test: SplitRule,
  side: Side,
  { indicates }: NamedFeature,
): string | undefined {
  if (!indicates || test.kind === 'presence') return undefined;
  const isOnSide = (value: number): boolean => goesLeft(test, value) === (side === 'left');
  if (isOnSide(0) === isOnSide(1)) return undefined;
  return `${indicates.column} is ${isOnSide(1) ? '' : 'not '}${indicates.category}`;
}

/** Such as {"blue", "red"}, or {1, 4} where the categories are numbers. A long set counts its rest. */
export function categorySet(
  codes: readonly number[],
  { categories }: NamedFeature,
  most = Infinity,
): string {
  const names = codes.slice(0, most).map((code) => quoted(categories?.[code] ?? code));
  const rest = codes.length > most ? ` and ${codes.length - most} more` : '';
  return `{${names.join(', ')}${rest}}`;
}

/**
 * What sends a row to one side of a split. `values` are those that reach it: however the threshold
 * is rounded, they go as the test sends them. Missing values are mentioned where the data has some.
 */
export function condition(
  test: SplitRule,
  side: Side,
  feature: NamedFeature,
  values: Float64Array,
  { hasMissing, mostCategories }: { hasMissing: boolean; mostCategories: number },
): Text {
  const { name, indicates } = feature;
  if (test.kind === 'presence') {
    return `${indicates?.column ?? name} is ${side === 'left' ? 'present' : 'missing'}`;
  }
  const orMissing = hasMissing && test.missing === side ? ' or missing' : '';
  const oneHot = oneHotRule(test, side, feature);
  // "Not Red or missing" could be read as "neither".
  if (oneHot) return orMissing ? `${oneHot}, or is missing` : oneHot;
  if (test.kind === 'category') {
    const membership = test.listed === side ? math`∈` : math`∉`;
    return text`${name} ${membership} ${categorySet(test.categories, feature, mostCategories)}${orMissing}`;
  }
  const { threshold } = test;
  let [lastLeft, firstRight] = [-Infinity, Infinity];
  for (const value of values) {
    if (value <= threshold) lastLeft = Math.max(lastLeft, value);
    if (value > threshold) firstRight = Math.min(firstRight, value);
  }
  const comparison = side === 'left' ? math`≤` : math`>`;
  const bound = math`${comparison} ${{ datum: threshold, gap: [lastLeft, firstRight] }}`;
  return text`${name} ${bound}${orMissing}`;
}
