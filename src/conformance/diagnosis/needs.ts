// What a failing case suggests by itself, where no experiment, model or output shows a step.
import { traitsOf } from '../../algorithms/table.ts';
import { lossChapterOf } from '../judge/blame.ts';
import type { ReadyCase } from '../judge/judgement.ts';

/** The rule that each need brings into play, the most particular first. */
const RULES = new Map([
  ['maxBin', 'second-order/bin-edges'],
  ['categorical', 'cart/category-split'],
  ['monotoneConstraints', 'second-order/child-bounds'],
  ['nIterNoChange', 'gbdt/early-stopping'],
  ['subsample', 'gbdt/subsample'],
  ['maxFeatures', 'cart/feature-sampling'],
  ['ccpAlpha', 'cart/pruning'],
  ['maxLeafNodes', 'cart/growing'],
  ['zeroWeights', 'conventions/zero-weight-is-removal'],
  ['textLabels', 'conventions/classes'],
  ['missingValues', 'cart/missing-side'],
  ['weights', 'conventions/weights'],
]);

export function guessedEquation({ needs, equations }: ReadyCase): string {
  const rule = [...RULES].find(([need]) => needs.includes(need))?.[1];
  const chapter = traitsOf(needs[0])?.chapter ?? '';
  if (['adaboost', 'samme', 'gbdt', 'second-order'].includes(chapter))
    return rule ?? `${chapter}/algorithm`;
  return (
    rule ?? (chapter === 'cart' ? 'cart/growing' : (equations.at(-1) ?? 'conformance/comparison'))
  );
}

/** A guess at a rule may as well be at the equations that only this rule uses. */
export function alikeOfGuess(equation: string, golden: ReadyCase): string[] {
  const parts: Partial<Record<string, string[]>> = {
    'gbdt/early-stopping': [`${lossChapterOf(golden)}/value`],
    'cart/pruning': ['cart/cost-complexity', 'cart/weakest-link'],
    'cart/category-split': ['second-order/category-order'],
    'second-order/child-bounds': ['second-order/bounded-leaf', 'second-order/step-score'],
    'cart/missing-side': ['cart/partition'],
  };
  return parts[equation] ?? [];
}

/** Whether a fault in an equation could move a case's answer. */
export function mayInvolve(golden: ReadyCase, equation: string): boolean {
  if (golden.level === 'equation') return golden.input.equation === equation;
  const chapter = equation.replace(/[^/]+$/, '');
  const ids = [...golden.equations, ...golden.needs.flatMap((need) => RULES.get(need) ?? [])];
  return ids.some((id) => id.startsWith(chapter));
}
