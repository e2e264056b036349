import { largest, smallest } from '../numerics/vector.ts';
import type { Counts, Finding } from './verdict.ts';

/** Findings are told apart by the equation that they break. These are ids, or the ends of ids. */
type Equations = readonly string[];

const ROWS = ['cart/partition'];
const WEIGHT = ['conventions/weights'];
const BAG = ['ensembles/bootstrap'];
const IMPURITY = ['cart/squared-error', 'cart/gini', 'cart/entropy', 'cart/misclassification'];
const MEAN_TARGET = ['cart/region-value'];
const VALUE = [...MEAN_TARGET, '/leaf'];
const BEST_SPLIT = ['cart/best-split'];
const START = ['/start'];
/** Under these losses, the impurities of the first round do not depend on the start. */
const HARMLESS_START = [
  'losses/squared/start',
  'losses/binomial/start',
  'losses/multinomial/start',
];
const SUMS = ['second-order/sums'];
const STORED_GAIN = ['second-order/split-gain'];

/** It tells a second-order count from the other sums, which share its equation. */
export const WRONG_COUNT = 'the stored number of rows is wrong';
/** The same for a sample, which may also have the wrong size. */
export const WRONG_DRAW = 'the listed rows do not follow from the seed and the weights';

/** A split that was chosen for other targets keeps far less than this share of its gain. */
const KEPT_GAIN = 0.25;
/** Ratios that differ by less than this factor may be one ratio, rounded. */
const SAME_RATIO = 1.001;

/**
 * The sentence that blames the data, if the figures that the model kept of its data point there.
 * A wrong setting or an edited number upsets other figures, or fewer.
 *
 * @see spec/audit.md#other-data
 */
export function wrongDataHint(findings: readonly Finding[], checked: Counts): string | undefined {
  if (findings.some(({ bug }) => bug)) return undefined;
  const first = new FirstRound(findings);
  const signs = {
    'The stored counts of rows': hasOtherRows(first, findings, checked),
    'The stored weights': first.count(ROWS) === 0 && first.count(WEIGHT) > 1,
    'The stored samples of rows': hasOtherBags(findings, checked),
    'The stored sums': hasOtherSums(first),
    'The stored impurities and values': hasOtherTargets(first),
    'The stored gains and leaves': hasOtherGradients(first),
  };
  const figures = Object.entries(signs).find(([, isShown]) => isShown)?.[0];
  return (
    figures &&
    `${figures} are not this table's: the data or the weights are probably not the ones that the model was trained on.`
  );
}

/** The findings on the start and the first round, which no earlier finding can have caused. */
class FirstRound {
  readonly #findings: readonly Finding[];

  constructor(findings: readonly Finding[]) {
    this.#findings = findings.filter(({ round = 1 }) => round === 1);
  }

  all(equations: Equations): Finding[] {
    return this.#findings.filter((finding) => breaks(finding, equations));
  }

  count(equations: Equations): number {
    return this.all(equations).length;
  }

  atRoot(equations: Equations): Finding | undefined {
    return this.all(equations).find(({ node }) => node === 0);
  }
}

function breaks({ equation }: Finding, equations: Equations): boolean {
  return equations.some((end) => equation.endsWith(end));
}

/** An edited split miscounts rows too, but only below itself, and only in its own tree. */
function hasOtherRows(first: FirstRound, findings: readonly Finding[], checked: Counts): boolean {
  // Where no tree was replayed, its counts were compared only with each other.
  if (checked.leaves === 0) return false;
  if (first.atRoot(ROWS) && first.count(ROWS) > 1) return true;
  const miscounts = findings.filter(isMiscount);
  const rounds = new Set(miscounts.map(({ round }) => round)).size;
  return rounds > 1 && rounds > checked.rounds / 2;
}

/** Where a model stores no counts, a sum of 0 shows that no row of the table reaches the node. */
function isMiscount(finding: Finding): boolean {
  if (!breaks(finding, SUMS)) return breaks(finding, ROWS);
  return finding.message === WRONG_COUNT || finding.expected === 0;
}

/** Each tree has its own seed, so an edit spoils only one bag. */
function hasOtherBags(findings: readonly Finding[], { rounds }: Counts): boolean {
  const strays = findings.filter(
    (finding) => breaks(finding, BAG) && finding.message === WRONG_DRAW,
  );
  return rounds > 1 && strays.length === rounds;
}

/** A wrong start, or a wrong factor on the second derivatives, puts all sums off by one ratio. */
function hasOtherSums(first: FirstRound): boolean {
  if (!first.atRoot(SUMS) && first.count(START) === 0) return false;
  const ratios = first.all(SUMS).flatMap((sum) => (sum.tree === 0 ? [ratioOf(sum)] : []));
  return largest(ratios) > SAME_RATIO * smallest(ratios) && ratios.length > 1;
}

/** Another criterion changes only impurities, and edited leaves only values. */
function hasOtherTargets(first: FirstRound): boolean {
  if (first.atRoot(MEAN_TARGET) && first.atRoot(IMPURITY)) return true;
  if (first.count(ROWS) > 0 || first.count(IMPURITY) < 2 || first.count(VALUE) === 0) return false;
  // The same targets in another order leave the root as it was.
  if (!first.atRoot(IMPURITY)) return true;
  // A wrong gradient changes the root too, so one more sign is needed.
  const isSplitLost = 1 / ratioOf(first.atRoot(BEST_SPLIT)) < KEPT_GAIN;
  return isSplitLost || first.count(HARMLESS_START) > 0;
}

/** A second-order model stores no impurity. What it keeps of its targets is the gain. */
function hasOtherGradients(first: FirstRound): boolean {
  const isGainLost = ratioOf(first.atRoot(STORED_GAIN)) < KEPT_GAIN;
  return isGainLost && first.count(SUMS) === 0 && first.count(VALUE) > 1;
}

/** The table's figure over the model's. Without a finding it is NaN, which fails every comparison. */
function ratioOf(finding: Finding | undefined): number {
  return Number(finding?.expected) / Number(finding?.found);
}
