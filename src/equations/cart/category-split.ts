import type { Side } from './missing-side.ts';

/** The listed values go to one side, and all others to the other. */
export interface CategoryRule {
  kind: 'category';
  categories: number[];
  /** Where the listed values go. */
  listed: Side;
  /** Where a missing value goes. */
  missing: Side;
}

/**
 * Whether a value falls in R₁, which is {x ∈ C} or {x ∉ C} for the listed categories C.
 *
 * @see spec/cart.md#category-split
 */
export function categoryGoesLeft(rule: CategoryRule, value: number): boolean {
  return isLeft(rule, value, rule.categories.includes(value));
}

/** The same test for many values. It looks each one up in a set, since C may hold thousands. */
export function categoryTest(rule: CategoryRule): (value: number) => boolean {
  const categories = new Set(rule.categories);
  return (value) => isLeft(rule, value, categories.has(value));
}

/** Most categories are codes below this. */
const CODES = 1024;

/** For each of the first codes 0, 1, 2, …: 1 if it goes left, and 0 if not. */
export function sidesOfCodes(rule: CategoryRule): Uint8Array {
  const sides = new Uint8Array(CODES).fill(Number(isLeft(rule, 0, false)));
  for (const category of rule.categories) sides[category] = Number(isLeft(rule, category, true));
  return sides;
}

function isLeft(rule: CategoryRule, value: number, isListed: boolean): boolean {
  if (Number.isNaN(value)) return rule.missing === 'left';
  return isListed === (rule.listed === 'left');
}
