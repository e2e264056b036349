// Ties between splits and between leaves, in a CART tree or a second-order one.
import { NOISE, TIED } from '../../../numerics/tolerances.ts';
import { largest, magnitude, smallest } from '../../../numerics/vector.ts';
import { anyRuleOf, type Candidate } from '../../../trees/candidates.ts';
import { EVERYTHING, type Notes, type Reach } from './notes.ts';
import { reachOfRerouting, type FeatureRule, type Points } from './routing.ts';

export const STRUCTURE = /^(split|node|leafValues)/;
const IMPORTANCES = /^importances$/;

/** One choice was better than another by this relative gap. */
export function inspectTie(notes: Notes, gap: number, reach: Reach, magnification = 1): void {
  notes.margin(gap, reach, magnification);
  if (gap <= TIED) notes.depends('tieOrder', reach);
}

export interface Surroundings {
  points: Points;
  /** The scale on which the node's gains tie, and how far cancellation magnifies their rounding. */
  scale: number;
  magnification: number;
  /** What any other split moves, even one that parts the points alike. */
  always?: Reach;
}

/** Notes what would move if a node took another of its best candidates. */
export function inspectNearCandidates(
  notes: Notes,
  split: FeatureRule,
  near: readonly Candidate[],
  { points, scale, magnification, always = [STRUCTURE] }: Surroundings,
): void {
  const best = largest(near.map(({ gain }) => gain));
  for (const candidate of near.filter((each) => !isTaken(each, split))) {
    const { feature, gain } = candidate;
    // Where the node saw no missing value, another program may send one either way.
    const sides = candidate.missing ? [candidate.missing] : (['left', 'right'] as const);
    const moved = sides.flatMap((missing) =>
      reachOfRerouting(points, split, { ...anyRuleOf({ ...candidate, missing }), feature }),
    );
    const reach = [...always, ...moved, ...(feature === split.feature ? [] : [IMPORTANCES])];
    inspectTie(notes, (best - gain) / scale, reach, magnification);
  }
}

function isTaken(candidate: Candidate, split: FeatureRule): boolean {
  const own = Object.entries({ ...anyRuleOf(candidate), feature: candidate.feature });
  return own.every(([key, value]) => String(split[key as keyof FeatureRule]) === String(value));
}

/** When the leaf limit leaves some splits unmade, the order of nearly equal ones matters. */
export function inspectTurns(notes: Notes, decreases: number[], scale: number): void {
  const ascending = decreases.toSorted((a, b) => a - b);
  const gap = smallest(ascending.slice(1).map((decrease, i) => decrease - ascending[i]));
  inspectTie(notes, gap / scale, EVERYTHING);
}

/** Rows whose steps g / h are all alike get the same values whether or not they are split. */
export function isOneStep(steps: number[]): boolean {
  return largest(steps) - smallest(steps) <= NOISE * magnitude(steps);
}
