import { NOISE } from '../../numerics/tolerances.ts';
import { largest, magnitude } from '../../numerics/vector.ts';
import type { Text } from './document.ts';
import type { Datum } from './formula.ts';

export const DEFAULT_DECIMALS = 4;

/** A number to so many decimals, with an exponent where those would hide it. */
export function fixed(value: number, decimals: number): string {
  if (Number.isNaN(value)) return 'missing';
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '-∞';
  const size = Math.abs(value);
  const isHidden = size > 0 && size < 0.5 * 10 ** -Math.max(decimals, DEFAULT_DECIMALS);
  if (isHidden || size >= 1e15) return value.toExponential(decimals).replace('e+', 'e');
  return value.toFixed(decimals).replace(/^-(?=[0.]*$)/, '');
}

/** A number with all the digits that tell it from any other. */
function exact(value: number): string {
  return Number.isFinite(value) ? String(value).replace('e+', 'e') : fixed(value, 0);
}

/** A number that stands alone. Whole numbers need no decimals, and a datum keeps its own. */
export function digits(value: number | Datum, decimals: number): string {
  if (typeof value === 'number') return fixed(value, isWhole(value) ? 0 : decimals);
  const usual = fixed(value.datum, ownDecimals(value.datum, decimals));
  return value.gap ? withinGap(value.datum, usual, value.gap) : usual;
}

/** A threshold's usual digits, or as many more as it takes to part the same values. */
function withinGap(threshold: number, usual: string, [lastLeft, firstRight]: number[]): string {
  const errorOf = (shown: string): number => Math.abs(Number(shown) - threshold);
  const finer = roundings(threshold)
    .map(exact)
    .filter((shown) => errorOf(shown) <= errorOf(usual));
  const partsAlike = (shown: string): boolean =>
    lastLeft <= Number(shown) && Number(shown) < firstRight;
  return [usual, ...finer].find(partsAlike) ?? exact(threshold);
}

/** A number to one significant digit, to two, and so on to the 17 that are exact. */
export function roundings(value: number): number[] {
  return Array.from({ length: 17 }, (_, i) => Number(value.toPrecision(i + 1)));
}

/** Whole but for its last bit or two, as a sum of weights is. */
function isWhole(value: number): boolean {
  const isNear =
    Math.abs(value) < 1e15 && Math.abs(value - Math.round(value)) <= 1e-14 * Math.abs(value);
  return isNear && Number.isInteger(Number(value.toPrecision(15)));
}

/** The decimals that show a short number exactly. One that nobody typed gets the usual ones. */
function ownDecimals(value: number, decimals: number): number {
  if (!Number.isFinite(value)) return 0;
  const [mantissa, exponent] = Number(value.toPrecision(15)).toExponential().split('e');
  const places = mantissa.split('.').at(1)?.length ?? 0;
  const isFixed = Math.abs(value) >= 5e-5 && Math.abs(value) < 1e15;
  const exact = isFixed ? Math.max(0, places - Number(exponent)) : places;
  return places > 9 ? Math.min(exact, decimals) : exact;
}

/** A value, or 0 where it is only the rounding of operands of this size. */
export function withoutNoise(value: number, scale: number): number {
  return Math.abs(value) < NOISE * scale ? 0 : value;
}

/** A column's numbers with their decimal points in line; none if it holds anything else. */
export function columnDigits(cells: readonly Text[], decimals: number): string[] | undefined {
  if (cells.every((cell) => typeof cell === 'number')) {
    const finite = cells.filter(Number.isFinite);
    const [scale, places] = [magnitude(finite), finite.every(isWhole) ? 0 : decimals];
    return cells.map((cell) => fixed(withoutNoise(cell, scale), places));
  }
  if (!cells.every((cell) => typeof cell === 'object' && 'datum' in cell)) return undefined;
  const data = cells.map((cell) => cell.datum);
  const places = largest(data.map((value) => ownDecimals(value, decimals)));
  const shown = data.map((value) => fixed(value, places));
  // A split can part two values however near they are, so they must not look alike.
  if (new Set(shown).size === new Set(data).size) return shown;
  return data.map(exact);
}
