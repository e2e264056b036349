import { TINY } from '../numerics/tolerances.ts';
import { Ceilings, type Wanted } from './ceilings.ts';
import { ROUNDING_ALLOWANCE } from './criteria/criterion.ts';
import { decreaseOf, type Region } from './region.ts';
import type { BinnedTable } from './table.ts';

/** The ceilings of a CART tree. They rest on its root's terms, and each node has units of its own. */
export class CartCeilings {
  readonly sums: Ceilings['sums'];
  readonly #ceilings: Ceilings;
  readonly #root: Region<unknown>;

  /** They are for squared error only. Call it before any child is summed up. */
  static under(root: Region<unknown>, table: BinnedTable): CartCeilings | undefined {
    return typeof root.value === 'number' ? new CartCeilings(root, table) : undefined;
  }

  private constructor(root: Region<unknown>, table: BinnedTable) {
    this.#root = root;
    this.#ceilings = new Ceilings(table, { rows: root.rows, terms: root.terms, lambda: 0 });
    this.sums = this.#ceilings.sums;
  }

  /** What is wanted, and the gains, are in the node's units. */
  of(region: Region<unknown>, { features, least }: Wanted): Float64Array | undefined {
    const root = this.#root;
    const ofUnitGain = decreaseOf(region, 1);
    if (ofUnitGain < TINY) return undefined;
    const weight = least.weight * Math.exp(region.logScale - root.logScale);
    const factor = ((1 + ROUNDING_ALLOWANCE) * (root.unit / ofUnitGain)) / root.weight;
    const wanted = { features, least: { rows: least.rows, weight } };
    return this.#ceilings.of(region.rows, wanted, (ceiling) => factor * ceiling);
  }
}
