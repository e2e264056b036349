// Which equation a wrong output points to, and which of several faults comes first in a fit.
import { traitsOf } from '../../algorithms/table.ts';
import type { Value } from '../cases/case.ts';
import type { Mismatch } from '../cases/values.ts';
import type { Fault } from '../results.ts';
import type { ReadyCase, TableCase } from './judgement.ts';

/** The steps of a round, in the order in which each feeds the next. */
const STEPS = [
  /^statistics\//,
  /^conventions\/|initial-weights$/,
  /start$/,
  /held-out-rows$|subsample$|bin-edges$|delta$|gbdt\/residual$/,
  /gradient$|pseudo-residual$|curvature$|sums$/,
  /region-value$/,
  /gini$|entropy$|misclassification$|squared-error$/,
  /gain$|leaf-score$/,
  /candidates$|best-split$/,
  /stopping-rules$|limits$|growing$/,
  /threshold$|partition$|missing-side$/,
  /weakest-link$|cost-complexity$|pruning/,
  /newton-step$|leaf$/,
  /weighted-error$/,
  /learner-weight$/,
  /normalizer$/,
  /update$/,
];

export function stepOf(equation: string): number {
  const step = STEPS.findIndex((pattern) => pattern.test(equation));
  return step === -1 ? STEPS.length : step;
}

/** The fault from which the others may follow. */
export function firstFault(faults: readonly Fault[]): Fault | undefined {
  const roundOf = ({ round, equation }: Fault): number =>
    round ??
    (/^conventions\/|start$|held-out-rows$|bin-edges$/.test(equation) ? 0 : Number.MAX_VALUE);
  const nodeOf = ({ node, equation }: Fault): number =>
    equation.startsWith('cart/') ? (node ?? Number.MAX_VALUE) : 0;
  const inOneTree = faults.every(({ equation }) => equation.startsWith('cart/'));
  return faults
    .toSorted(
      (a, b) =>
        roundOf(a) - roundOf(b) ||
        (inOneTree ? nodeOf(a) - nodeOf(b) : 0) ||
        stepOf(a.equation) - stepOf(b.equation),
    )
    .at(0);
}

/** The chapter of a fit's loss, such as `losses/huber`. */
export function lossChapterOf({ equations }: Pick<ReadyCase, 'equations'>): string | undefined {
  return equations.find((id) => id.startsWith('losses/'))?.replace(/\/[^/]+$/, '');
}

export function faultOf(golden: ReadyCase, mismatch: Mismatch): Fault {
  const { output, path, expected } = mismatch;
  const difference = {
    message: mismatch.found === undefined ? 'an entry is missing' : 'an output is wrong',
    output: output + path.map((key) => `[${key}]`).join(''),
    expected: abridged(expected),
    found: abridged((mismatch.found ?? null) as Value),
  };
  if (golden.level === 'equation') {
    return { equation: golden.input.equation, basis: 'equation', ...difference };
  }
  return { ...originOf(golden, mismatch), ...difference };
}

function abridged(value: Value): Value {
  const text = JSON.stringify(value);
  if (text.length <= 200) return value;
  return Array.isArray(value) ? `a list of ${value.length}` : `${text.slice(0, 200)}…`;
}

type Origin = Pick<Fault, 'equation' | 'basis' | 'round' | 'tree' | 'node'>;

function originOf(golden: TableCase, { output, path, expected, found }: Mismatch): Origin {
  const { algorithm } = golden.input;
  const own = (...names: string[]): string | undefined =>
    names
      .map((name) => golden.equations.findLast((id) => id.endsWith(`/${name}`)))
      .find((id) => id !== undefined);
  const loss = lossChapterOf(golden);
  const [first = 0, second = 0] = path.map(Number);
  const isLeafOnOneSide = expected === null || found === null || found === undefined;

  const isSecondOrder = traitsOf(algorithm)?.chapter === 'second-order';
  const [stop, choice, leaf] = isSecondOrder
    ? ['second-order/limits', 'second-order/best-split', 'second-order/leaf']
    : ['cart/stopping-rules', 'cart/best-split', loss && `${loss}/leaf`];

  const byNode: Record<string, string | undefined> = {
    splitFeatures: isLeafOnOneSide ? stop : choice,
    splitThresholds: isLeafOnOneSide ? stop : 'cart/threshold',
    splitCategories: isLeafOnOneSide ? stop : choice,
    splitMissing: 'cart/missing-side',
    splitGains: isLeafOnOneSide ? stop : 'second-order/split-gain',
    leafValues: isLeafOnOneSide ? stop : leaf,
  };
  const ofOneTree: Record<string, string | undefined> = {
    nodeRows: isLeafOnOneSide ? 'cart/stopping-rules' : 'cart/best-split',
    nodeWeights: 'conventions/weights',
    nodeValues: 'cart/region-value',
    nodeImpurities: own('gini', 'entropy', 'misclassification', 'squared-error'),
  };
  const byRound: Record<string, string | undefined> = {
    errors: own('weighted-error', 'average-loss'),
    alphas: own('learner-weight'),
    normalizers: own('normalizer'),
    rowWeights: own('weight-update'),
    errorBounds: own('error-bound'),
    edgeBounds: own('edge-bound'),
    deltas: own('delta'),
    pseudoResiduals: own('gradient', 'pair-gradient'),
    losses: loss && `${loss}/value`,
    validationLosses: loss && `${loss}/value`,
  };
  const ofTheFit: Record<string, string | undefined> = {
    classes: 'conventions/classes',
    start: loss && `${loss}/start`,
    binEdges: 'second-order/bin-edges',
    importances: own('importance'),
    pruningAlphas: 'cart/weakest-link',
    pruningCosts: 'cart/cost-complexity',
  };

  const basis = 'output';
  if (byNode[output]) {
    const { start } = golden.expected;
    const perRound = Array.isArray(start) ? start.length : 1;
    const place = { round: Math.floor(first / perRound) + 1, tree: first % perRound, node: second };
    return { equation: byNode[output], basis, ...place };
  }
  if (ofOneTree[output]) return { equation: ofOneTree[output], basis, round: 1, node: first };
  if (byRound[output]) {
    const hasOtherLength = path.length === 0 || (path.length === 1 && found === undefined);
    const chapter = traitsOf(algorithm)?.chapter;
    if (hasOtherLength && chapter) return { equation: `${chapter}/algorithm`, basis };
    return { equation: byRound[output], basis, round: first + 1 };
  }
  if (ofTheFit[output]) return { equation: ofTheFit[output], basis };

  // Any step of the fit moves these, so they point to the last one only if the model is right.
  if (isSecondOrder) return { equation: 'second-order/growing', basis: 'pattern' };
  const score = own('additive-model', 'score', 'vote', 'weighted-median', 'tree-function');
  const last = /probabilities/i.test(output)
    ? own('probability', 'sigmoid', 'softmax')
    : /predictions/i.test(output)
      ? own('decision')
      : undefined;
  return { equation: last ?? score ?? golden.equations[0], basis: 'pattern' };
}
