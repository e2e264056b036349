import type { Random } from '../../numerics/random.ts';
import type { CaseTable } from '../cases/case.ts';

export type Table = Omit<CaseTable, 'features' | 'unseen' | 'targets'> & {
  features: (number | null)[][];
  targets: number[];
  unseen: (number | null)[][];
};

/** Draws tables of small numbers, which a person can work by hand. */
export class Tables {
  readonly #random: Random;
  readonly #classCount: number;
  /** How many rows to add to the fewest that a table needs. */
  readonly #spare: number;

  constructor(random: Random, classCount: number, spare: number) {
    this.#random = random;
    this.#classCount = classCount;
    this.#spare = spare + Math.max(0, 2 * (classCount - 2));
  }

  /** Each feature has so many values. Every value of the first is in some row. */
  scattered(leastRows: number, ...valueCounts: number[]): Table {
    const features = Array.from({ length: leastRows + this.#spare }, (_, row) =>
      valueCounts.map((count, j) => (j === 0 && row < count ? row : this.#below(count))),
    );
    features.sort((a, b) => a[0] - b[0]);
    return { features, targets: features.map(() => this.#target()), unseen: [] };
  }

  /** One feature of two values leaves one split to make. It does not make both sides pure. */
  forced(): Table {
    const table = this.scattered(4, 2);
    const cells = new Set(table.features.map(([x], row) => `${x} ${table.targets[row]}`));
    return cells.size > 2 ? table : this.forced();
  }

  /** The same, but that each side has one target. */
  separable(): Table {
    const [table, sides] = [this.scattered(3, 2), [this.#target(), this.#target()]];
    return { ...table, targets: table.features.map(([x]) => sides[Number(x)]) };
  }

  /** A forced split between other values, with unseen points around and between them. */
  spaced(): Table {
    const table = this.forced();
    const [lower, width] = [this.#below(24) - 16, 4 * (1 + this.#below(3))];
    const at = (share: number | null): number[] => [lower + width * Number(share)];
    const unseen = [-1, 0.25, 0.5, 0.75, 2].map(at);
    return { ...table, features: table.features.map(([x]) => at(x)), unseen };
  }

  /** A forced split between two numbers such as 0.301 and 0.303, which agree to two decimals. */
  fractional(): Table {
    const table = this.forced();
    const lower = 101 + 100 * this.#below(8);
    return { ...table, features: table.features.map(([x]) => [(lower + 2 * Number(x)) / 1000]) };
  }

  /** A forced split with the sizes of house prices, and of their areas. */
  large(): Table {
    const { features, targets } = this.forced();
    const areas = features.map(([x]) => [1000 + 1000 * Number(x)]);
    return { features: areas, targets: targets.map((y) => 100_000 * y), unseen: [] };
  }

  /** One threshold parts the targets but for one row, so any sound gain takes it. */
  stepped(): Table {
    const last = 3 + this.#spare;
    const cut = [1, last, 1 + this.#below(last)][this.#below(3)];
    const values = Array.from({ length: last + 1 }, (_, x) => [x, x]).flat();
    const [low, high] = this.#classCount ? [0, 1] : [1, 20];
    const targets = [...values.map((x) => (x < cut ? low : high)), this.#classCount ? high : 2];
    const odd = cut > 1 ? 0 : last;
    if (odd === last) targets[values.length] = this.#classCount ? low : 19;
    return { features: [...values, odd].map((x) => [x]), targets, unseen: [] };
  }

  /** The same among many values, of which the last lies far off. A grid or some quantiles miss that threshold. */
  uneven(): Table {
    const values = Array.from({ length: 16 + this.#spare }, (_, x) => x);
    const cut = this.#spare % 2 === 0 ? values.length - 1 : 3 + this.#below(values.length - 5);
    const [low, high] = this.#classCount ? [0, 1] : [1, 20];
    const features = [0, ...values.with(-1, 1000)].map((x) => [x]);
    const targets = [this.#classCount ? high : 2, ...values.map((x) => (x < cut ? low : high))];
    return { features, targets, unseen: [] };
  }

  /** Features of two values, so that repeated rows act as weights. Every point is asked for. */
  binary(featureCount: number): Table {
    const twos = Array<number>(featureCount).fill(2);
    const unseen = Array.from({ length: 2 ** featureCount }, (_, n) =>
      twos.map((__, j) => (n >> j) & 1),
    );
    return { ...this.scattered(3 * featureCount + 2, ...twos), unseen };
  }

  /** A forced split between the rows that have the feature and those that lack it. */
  presentOrMissing(): Table {
    const table = this.forced();
    return { ...table, features: table.features.map(([x]) => [x === 0 ? x : null]) };
  }

  /** A forced split between two doubles that have none between them. */
  adjacent(): Table {
    const [table, steps] = [this.forced(), this.#below(4)];
    const at = (x: number | null): number[] => [1 + (steps + Number(x)) * Number.EPSILON];
    return { ...table, features: table.features.map(([x]) => at(x)) };
  }

  /** The squares of these targets have no digits left for their differences. */
  lifted(table: Table): Table {
    return { ...table, targets: table.targets.map((y) => y + 1e9) };
  }

  /** The targets grow with the first feature. */
  rising(table: Table): Table {
    const { targets, features } = table;
    return { ...table, targets: targets.map((y, row) => y + 10 * Number(features[row][0])) };
  }

  weighted(table: Table): Table {
    return { ...table, weights: table.targets.map(() => 2 ** this.#below(4)) };
  }

  offset(table: Table): Table {
    return { ...table, offsets: table.targets.map(() => this.#below(5) / 4), unseenOffsets: [] };
  }

  /** About a third of the rows lack their first feature. */
  incomplete(table: Table): Table {
    const features = table.features.map((row) => (this.#below(3) === 0 ? row.with(0, null) : row));
    return { ...table, features, unseen: [table.features[0].with(0, null)] };
  }

  #target(): number {
    return this.#classCount ? this.#below(this.#classCount) : 1 + this.#below(20);
  }

  #below(limit: number): number {
    return this.#random.below(limit);
  }
}

/** Each feature runs the other way, which shows a fault that has a side. */
export function mirrored(table: Table): Table {
  const ends = table.features[0].map((_, j) => {
    const values = table.features.flatMap((row) => row[j] ?? []);
    return Math.min(...values) + Math.max(...values);
  });
  const mirror = (rows: Table['features']): Table['features'] =>
    rows.map((row) => row.map((x, j) => (x === null ? x : ends[j] - x)));
  return { ...table, features: mirror(table.features), unseen: mirror(table.unseen) };
}

/** Each row so many times. */
export function repeated(table: Table, times: number): Table {
  const each = <Entry>(list: Entry[]): Entry[] =>
    list.flatMap((entry) => Array<Entry>(times).fill(entry));
  const { features, targets, weights, offsets } = table;
  return {
    ...{ ...table, features: each(features), targets: each(targets) },
    ...(weights && { weights: each(weights) }),
    ...(offsets && { offsets: each(offsets) }),
  };
}
