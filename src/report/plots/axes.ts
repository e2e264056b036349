// Axes whose labels are round, whole and apart at any scale. The playground uses them too.
import type * as Plot from '@observablehq/plot';
import { largest, magnitude, smallest } from '../../numerics/vector.ts';
import { numberFormat, shortenedApart, widest, widthOf } from './labels.ts';

export type AxisRange = [low: number, high: number];

export interface Axis {
  label: string;
  domain: AxisRange;
  /** Whether it counts, so that no tick lies between whole numbers. */
  isCount?: boolean;
  grid?: boolean;
  /** For categories, the name at each of the places 0, 1, 2, … */
  names?: (string | number)[];
}

/** An axis that is ready for Plot, and the margin that its labels need. */
export interface VerticalAxis {
  y: Plot.ScaleOptions;
  marginLeft: number;
}

const [TICK_ROOM, LABEL_GAP, LEAST_MARGIN] = [12, 16, 40];

/** From the least value to the greatest, with a share of that span to spare at each end. */
export function rangeOf(values: ArrayLike<number>, spare = 0): AxisRange {
  const present = Array.from(values).filter(Number.isFinite);
  if (present.length === 0) return [0, 1];
  const [low, high] = [smallest(present), largest(present)];
  if (low === 0 && high === 0) return spare > 0 ? [-1, 1] : [0, 1];
  // Between values that differ only by rounding, no round number lies.
  const isOneValue = high - low <= 1e-14 * Math.abs(high);
  const margin = isOneValue ? 0.1 * Math.abs(high) : spare * high - spare * low;
  return [Math.max(low - margin, -Number.MAX_VALUE), Math.min(high + margin, Number.MAX_VALUE)];
}

/** The multiples in a range of 1, 2 or 5 times a power of ten, which cut it in at most so many parts. */
export function ticksOf([low, high]: AxisRange, parts: number, leastStep = 0): number[] {
  const precision = Math.max(Number.EPSILON * magnitude([low, high]), Number.MIN_VALUE);
  const wanted = Math.max(high / parts - low / parts, leastStep, precision);
  const [mantissa, exponent] = wanted.toExponential(6).split('e');
  const factor = BigInt([1, 2, 5].find((round) => round >= Number(mantissa)) ?? 10);
  // Read from decimals, three steps of 0.1 are 0.3 and not 0.30000000000000004.
  const multiple = (count: bigint): number => Number(`${count * factor}e${exponent}`);
  const first = BigInt(Math.floor(low / multiple(1n)));
  const ticks = Array.from({ length: parts + 2 }, (_, i) => multiple(first + BigInt(i)));
  return [...new Set(ticks)].filter((tick) => low <= tick && tick <= high);
}

export function verticalAxis(
  { label, domain, grid, names }: Axis,
  ticks = ticksOf(domain, 10),
): VerticalAxis {
  if (names) return namedVerticalAxis({ label, domain }, names, 16);
  return labelled({ label, domain, grid, ticks }, ticks, numberFormat(ticks));
}

/** A vertical axis with a name at each of the heights 0, 1, 2, … */
export function namedVerticalAxis(
  y: Plot.ScaleOptions,
  names: (string | number)[],
  length: number,
): VerticalAxis {
  const [ticks, labels] = [[...names.keys()], shortenedApart(names, length)];
  return labelled({ ...y, ticks }, ticks, (place) => labels[place]);
}

function labelled(
  y: Plot.ScaleOptions,
  ticks: number[],
  tickFormat: (tick: number) => string,
): VerticalAxis {
  const marginLeft = Math.max(LEAST_MARGIN, widest(ticks.map(tickFormat)) + TICK_ROOM);
  return { y: { ...y, tickFormat }, marginLeft };
}

export interface Room {
  width: number;
  marginLeft: number;
  marginRight: number;
}

function pitchOf(names: unknown[], { width, marginLeft, marginRight }: Room): number {
  return (width - marginLeft - marginRight) / names.length;
}

const LEAST_NAME_LENGTH = 10;

function horizontalLabels(names: (string | number)[], room: Room): string[] {
  const fitting = Math.floor(pitchOf(names, room) / widthOf('n'));
  return shortenedApart(names, Math.max(LEAST_NAME_LENGTH, fitting));
}

/** The height that the names on a horizontal axis take if they must be turned upright, and otherwise 0. */
export function turnedLength({ names }: Axis, room: Room): number {
  if (!names) return 0;
  const length = widest(horizontalLabels(names, room));
  return length > pitchOf(names, room) ? length : 0;
}

/** A horizontal axis, with as many ticks as have room for their labels. */
export function horizontalAxis(
  { label, domain, grid, isCount, names }: Axis,
  room: Room,
): Plot.ScaleOptions {
  const { width, marginLeft, marginRight } = room;
  if (names) {
    const labels = horizontalLabels(names, room);
    return {
      label,
      domain,
      ticks: [...names.keys()],
      tickFormat: (place: number) => labels[place],
    };
  }
  const [low, high] = domain;
  const pixelOf = (tick: number): number =>
    marginLeft + ((tick / 2 - low / 2) / (high / 2 - low / 2)) * (width - marginLeft - marginRight);

  const choices = [10, 7, 5, 3, 2].map((parts) => {
    const all = ticksOf(domain, parts, isCount ? 1 : 0);
    const tickFormat = numberFormat(all);
    const reachOf = (tick: number): number => widthOf(tickFormat(tick)) / 2;
    const ticks = all.filter(
      (tick) => reachOf(tick) <= Math.min(pixelOf(tick), width - pixelOf(tick)),
    );
    return { ticks, tickFormat };
  });
  const hasRoom = ({ ticks, tickFormat }: (typeof choices)[0]): boolean => {
    const pitch = widest(ticks.map(tickFormat)) + LABEL_GAP;
    return ticks.slice(1).every((tick, i) => pixelOf(tick) - pixelOf(ticks[i]) >= pitch);
  };
  const [{ ticks, tickFormat }] = choices.slice(-1);
  return { label, domain, grid, ...(choices.find(hasRoom) ?? { ticks: [ticks[0]], tickFormat }) };
}
