/** A list of numbers, at first all −∞, that is changed and searched in logarithmic time. */
export class Tournament {
  /** Match m has the larger of the entries 2m and 2m + 1. The list itself follows the matches. */
  readonly #winners: number[];
  readonly #matches: number;

  constructor(length: number) {
    this.#matches = 1 << Math.ceil(Math.log2(length));
    this.#winners = new Array<number>(2 * this.#matches).fill(-Infinity);
  }

  get largest(): number {
    return this.#winners[1];
  }

  set(place: number, value: number): void {
    const winners = this.#winners;
    winners[this.#matches + place] = value;
    for (let match = (this.#matches + place) >> 1; match !== 0; match >>= 1) {
      winners[match] = Math.max(winners[2 * match], winners[2 * match + 1]);
    }
  }

  /** The place of the first number that is at least `limit`, which some number must be. */
  firstAtLeast(limit: number): number {
    let entry = 1;
    while (entry < this.#matches) entry = 2 * entry + Number(this.#winners[2 * entry] < limit);
    return entry - this.#matches;
  }
}
