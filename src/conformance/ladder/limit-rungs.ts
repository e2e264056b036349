// The rungs of the parameters that limit or prune a tree.
import { hyphenated } from '../../formats/hyphenated.ts';
import type { Rung, Subject } from './rung.ts';
import { gainOf, impurityOf } from './tree-rungs.ts';

/** A rung for one parameter, on tables whose answer would be another a little to either side. */
export function limitRung(
  name: string,
  values: [number, number, number],
  equations: string[],
  maxDepth = 1,
): Rung {
  const [below, value, above] = values;
  return {
    name: hyphenated(name),
    step: name,
    equations,
    table: (tables) => tables.scattered(6 + 2 * maxDepth, 6 + maxDepth),
    parameters: { maxDepth, [name]: value },
    neighbours: [{ [name]: below }, { [name]: above }],
  };
}

export const LEAF_LIMIT = limitRung('minSamplesLeaf', [2, 3, 4], ['cart/candidates']);

/** Around a typical split's decrease. */
function pricesOf({ classCount }: Subject): [number, number, number] {
  return around(classCount ? 1 / 32 : 2);
}

export function around(value: number): [number, number, number] {
  return [0.7 * value, value, 1.4 * value];
}

/** Until here only the order of the gains has mattered, and not their size. */
export function leastDecreaseRung(subject: Subject): Rung {
  const equations = ['cart/stopping-rules', ...gainOf(subject)];
  return limitRung('minImpurityDecrease', pricesOf(subject), equations, 2);
}

export function pruningRung(subject: Subject, maxDepth: number): Rung {
  const pruning = [
    'cart/pruning',
    'cart/cost-complexity',
    'cart/weakest-link',
    impurityOf(subject),
  ];
  return limitRung('ccpAlpha', pricesOf(subject), pruning, maxDepth);
}

export function cartLimitRungs(subject: Subject): Rung[] {
  return [
    LEAF_LIMIT,
    limitRung('minSamplesSplit', [4, 5, 6], ['cart/stopping-rules'], 2),
    limitRung('minWeightFractionLeaf', [0.17, 0.27, 0.37], ['cart/candidates']),
    leastDecreaseRung(subject),
    limitRung('maxLeafNodes', [2, 3, 4], ['cart/growing'], 3),
    pruningRung(subject, 3),
  ];
}
