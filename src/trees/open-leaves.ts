import type { SecondOrderGrowth } from '../model/second-order.ts';
import { leastTiedWith } from '../numerics/tolerances.ts';
import { Tournament } from '../numerics/tournament.ts';

/** The leaves that have found their split and wait for their turn. */
export interface OpenLeaves<Leaf> {
  add(leaf: Leaf): void;
  takeNext(): Leaf | undefined;
}

interface Ranked {
  found: { decrease: number; scale: number };
}

/** @see spec/cart.md#growing */
export function openLeaves<Leaf extends Ranked>(
  { maxLeafNodes, order }: { maxLeafNodes: number; order: SecondOrderGrowth['order'] },
  rowCount: number,
): OpenLeaves<Leaf> {
  const leaves: Leaf[] = [];
  const add = (leaf: Leaf): number => leaves.push(leaf);
  // Equivalent mutant `false`: without a limit every open leaf splits, and the newest is quickest
  if (maxLeafNodes === Infinity) return { add, takeNext: () => leaves.pop() };
  if (order === 'level-by-level') return { add, takeNext: () => leaves.shift() };
  return bestFirst(2 * Math.min(maxLeafNodes, rowCount));
}

/** The next is the oldest leaf whose decrease is tied with the best. */
function bestFirst<Leaf extends Ranked>(mostNodes: number): OpenLeaves<Leaf> {
  const leaves: Leaf[] = [];
  const [decreases, scales] = [new Tournament(mostNodes), new Tournament(mostNodes)];
  return {
    add(leaf) {
      const age = leaves.push(leaf) - 1;
      decreases.set(age, leaf.found.decrease);
      scales.set(age, leaf.found.scale);
    },
    takeNext() {
      if (decreases.largest === -Infinity) return undefined;
      const age = decreases.firstAtLeast(leastTiedWith(decreases.largest, scales.largest));
      decreases.set(age, -Infinity);
      scales.set(age, -Infinity);
      return leaves[age];
    },
  };
}
