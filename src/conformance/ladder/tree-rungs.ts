// The rungs of one tree. Every algorithm climbs them, with one round at rate 1.
import { LABELS, type Rung, type Subject } from './rung.ts';

/** The gain under each criterion, and its impurity. */
const GAINS: Partial<Record<string, string[]>> = {
  gini: ['cart/gini-gain', 'cart/gini'],
  entropy: ['cart/entropy', 'cart/split-gain'],
  error: ['cart/misclassification', 'cart/split-gain'],
};

export function gainOf({ family, variant }: Subject): string[] {
  if (family === 'second-order') return ['second-order/split-gain', 'second-order/leaf-score'];
  return GAINS[variant] ?? ['cart/squared-gain', 'cart/squared-error'];
}

export function impurityOf(subject: Subject): string {
  const [first, second] = gainOf(subject);
  return second === 'cart/split-gain' ? first : second;
}

/** A single tree shows its leaves without any split. */
export function leafRungs(subject: Subject): Rung[] {
  const oneLeaf = {
    table: (tables) => tables.scattered(3, 1),
    isConstant: true,
  } satisfies Partial<Rung>;
  const runs = [impurityOf(subject), 'cart/best-split', 'cart/tree-function'];
  const value = { ...oneLeaf, name: 'leaf', step: "a leaf's value", runs };
  const split: Rung = {
    name: 'forced-split',
    step: 'a split that is the only one',
    equations: ['cart/partition', 'cart/best-split', 'cart/tree-function', 'cart/threshold'],
    toldBy: 'the model',
    runs: gainOf(subject),
    table: (tables) => tables.forced(),
  };
  if (subject.classCount === 0) {
    return [{ ...value, equations: ['cart/region-value', 'statistics/weighted-mean'] }, split];
  }
  return [
    { ...value, equations: ['cart/region-value'], outputs: /^probabilities$/ },
    {
      ...oneLeaf,
      name: 'class',
      step: "a leaf's class",
      equations: ['statistics/majority'],
      outputs: LABELS,
    },
    split,
  ];
}

export function gainRung(subject: Subject): Rung {
  return {
    name: 'gain',
    step: 'the gain, among close thresholds',
    equations: gainOf(subject),
    toldBy: 'the model',
    table: (tables) => tables.scattered(7, 5),
  };
}

export function searchRungs(subject: Subject): Rung[] {
  const isSecondOrder = subject.family === 'second-order';
  const choice = isSecondOrder ? 'second-order/best-split' : 'cart/best-split';
  // A search that starts from a best error of 99999 finds no split here.
  const large: Rung = {
    name: 'large-errors',
    step: 'a split that leaves large errors',
    equations: [choice],
    table: (tables) => tables.large(),
  };
  const perfect: Rung = {
    name: 'perfect-split',
    step: 'a split that leaves no error',
    equations:
      subject.family === 'voting'
        ? [
            `${subject.algorithm}/learner-weight`,
            'adaboost/a-perfect-learner',
            ...(subject.algorithm === 'samme'
              ? ['statistics/softmax']
              : ['adaboost/decision', 'statistics/sigmoid']),
          ]
        : [isSecondOrder ? 'second-order/split-gain' : 'cart/split-gain'],
    runs: subject.family === 'voting' ? [] : [impurityOf(subject)],
    table: (tables) => tables.separable(),
    // An infinite vote does its harm in the rounds that follow.
    parameters: subject.family === 'voting' ? { nEstimators: 3 } : {},
    isPerfect: true,
  };
  return [
    {
      name: 'threshold',
      step: 'the threshold, and the side of a point',
      equations: ['cart/threshold', 'cart/partition'],
      toldBy: 'the model',
      table: (tables) => tables.spaced(),
      showsConventions: true,
    },
    {
      name: 'fractions',
      step: 'a threshold between fractions',
      equations: ['cart/threshold', 'cart/candidates'],
      toldBy: 'the model',
      table: (tables) => tables.fractional(),
    },
    ...(subject.classCount === 0 ? [large] : []),
    perfect,
    {
      name: 'thresholds',
      step: 'the best of several thresholds',
      equations: [choice, ...gainOf(subject)],
      toldBy: 'the model',
      table: (tables) => tables.stepped(),
    },
    gainRung(subject),
    {
      name: 'every-threshold',
      step: 'trying every threshold, and not only a grid or some quantiles',
      equations: [isSecondOrder ? 'second-order/candidates' : 'cart/candidates'],
      table: (tables) => tables.uneven(),
    },
    {
      name: 'features',
      step: 'the best of several features',
      equations: [choice],
      table: (tables) => tables.scattered(7, 2, 3, 3),
    },
    ...[2, 3].map((maxDepth): Rung => ({
      name: `depth-${maxDepth}`,
      step: `a tree of depth ${maxDepth}`,
      equations: [
        isSecondOrder ? 'second-order/limits' : 'cart/stopping-rules',
        'cart/partition',
        'cart/tree-function',
        // A root's own score is 0, so it first counts here.
        ...(isSecondOrder ? gainOf(subject) : []),
      ],
      table: (tables) => tables.scattered(4 * maxDepth, 3 * maxDepth, 2),
      parameters: { maxDepth },
      neighbours: [{ maxDepth: maxDepth - 1 }, { maxDepth: maxDepth + 1 }],
    })),
  ];
}

/** A search may pass over thresholds once there are many: by a sample of them, or by a bound. */
export function manyValuesRung({ family }: Subject): Rung {
  const chapter = family === 'second-order' ? family : 'cart';
  return {
    name: 'many-values',
    step: 'the best of many thresholds',
    equations: [`${chapter}/best-split`, `${chapter}/gain-bound`],
    table: (tables) => tables.scattered(36, 36),
    parameters: { maxDepth: 4 },
  };
}

/** For a program that declares that no scale is beyond it. */
export function scaleRungs({ classCount }: Subject): Rung[] {
  const closeValues: Rung = {
    name: 'close-values',
    step: 'a threshold between adjacent numbers',
    equations: ['cart/threshold'],
    table: (tables) => tables.adjacent(),
    isExtreme: true,
  };
  const largeTargets: Rung = {
    name: 'large-targets',
    step: 'the gain among large targets, whose sums of squares cancel',
    equations: ['cart/squared-error', 'cart/squared-gain'],
    table: (tables) => tables.lifted(tables.stepped()),
    isExtreme: true,
  };
  return classCount > 0 ? [closeValues] : [largeTargets, closeValues];
}

export function dataRungs({ family, classCount }: Subject): Rung[] {
  const reader = {
    tree: [],
    voting: ['adaboost/initial-weights'],
    gradient: [],
    'second-order': ['second-order/sums'],
  }[family];
  return [
    {
      name: 'weights',
      step: 'row weights',
      equations: [
        'conventions/weights',
        ...reader,
        classCount ? 'cart/region-value' : 'statistics/weighted-mean',
      ],
      table: (tables) => tables.weighted(tables.scattered(6, 6)),
    },
    {
      name: 'missing-values',
      step: 'rows with a missing value',
      equations: ['cart/partition', 'cart/candidates', 'cart/tree-function'],
      table: (tables) => tables.incomplete(tables.scattered(6, 3)),
    },
    {
      name: 'missing-side',
      step: 'a missing value that no training row had',
      equations: ['cart/missing-side', 'statistics/majority'],
      table: (tables) => ({ ...tables.forced(), unseen: [[null]] }),
      showsConventions: true,
    },
  ];
}
