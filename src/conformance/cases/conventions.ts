/**
 * The choices that the mathematics leaves open, with the values that a correct program may take.
 * The first value of each is boostref's. docs/golden.md says what each one means.
 */
export const CONVENTIONS = {
  tieOrder: ['first', 'last', 'other'],
  threshold: ['midpoint', 'lower', 'upper'],
  onThreshold: ['left', 'right'],
  zeroGain: ['split', 'leaf'],
  constantStump: ['allowed', 'forbidden'],
  missingSide: ['heavier', 'more-rows', 'left', 'right'],
  classTie: ['first', 'last', 'other'],
  quantile: ['lower', 'upper', 'midpoint', 'interpolated'],
  zeroResidual: ['zero', 'positive', 'negative'],
  zeroWeightClass: ['removed', 'counted'],
  alphaFactor: ['by-algorithm', 'never-half', 'always-half'],
  perfectLearner: ['decides-alone', 'finite-vote', 'dropped'],
  voteProbability: ['summed', 'normalized'],
  multiclassStart: ['centred', 'uncentred'],
  multiclassCurvature: ['scaled', 'doubled', 'plain'],
  tiedScores: ['averaged', 'row-order'],
  scale: ['any', 'ordinary'],
  generator: ['boostref', 'listed-rows', 'own'],
} as const;

export type Convention = keyof typeof CONVENTIONS;

export type ConventionValue<Name extends Convention = Convention> =
  (typeof CONVENTIONS)[Name][number];

/** One program's choices. */
export type Conventions = { -readonly [Name in Convention]: (typeof CONVENTIONS)[Name][number] };

/** The conventions of which a program has one value, with one answer, in all its fits. */
export const FIXED_CONVENTIONS: readonly Convention[] = [
  ...(['threshold', 'onThreshold', 'missingSide', 'alphaFactor'] as const),
  ...(['voteProbability', 'perfectLearner', 'multiclassStart', 'multiclassCurvature'] as const),
  'constantStump',
];

/** Those that rounding may overrule, so that a program is free at every tie. */
const TIE_CONVENTIONS = ['tieOrder', 'classTie', 'zeroGain'] as const;

export type TieConvention = (typeof TIE_CONVENTIONS)[number];

export function isTieConvention(name: string): boolean {
  return TIE_CONVENTIONS.some((each) => each === name);
}
