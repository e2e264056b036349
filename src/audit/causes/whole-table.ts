// Causes that touch every row. Each is only a guess until a second replay confirms it.
import type { Data } from '../../algorithms/training-set.ts';
import { quoted } from '../../model/errors.ts';
import type { Label } from '../../model/header.ts';
import type { Model } from '../../model/model.ts';
import { rawScores } from '../../model/predict.ts';
import { sum } from '../../numerics/summation.ts';
import { labelsOf, withClassWeights } from '../classes.ts';
import type { AuditLog } from '../log.ts';
import type { Cause } from '../verdict.ts';
import { unlessRefused } from './labels.ts';

interface Classifier {
  model: Model;
  classes: Label[];
  data: Data;
}

/** A cause, and the table that training saw if it holds. */
type Guess = (classifier: Classifier) => { cause: Cause; data: Data } | undefined;

/** @see spec/audit.md#other-order-of-labels-or-balanced-classes */
export function wholeTableCause(
  { findings, checked }: AuditLog,
  classifier: Classifier,
  replayOn: (data: Data) => AuditLog,
): Cause | undefined {
  // Such a cause upsets nearly every leaf, and a second replay takes as long as the first.
  if (2 * findings.length < checked.leaves) return undefined;
  for (const guess of [otherOrder, balancedClasses].map((make) => make(classifier))) {
    if (!guess) continue;
    const replayed = unlessRefused(() => replayOn(guess.data));
    if (replayed?.findings.length === 0 && replayed.checked.leaves >= checked.leaves) {
      return guess.cause;
    }
  }
  return undefined;
}

/** Training numbered the labels against their sorted order, as "low" is 0, "mid" 1 and "high" 2. */
const otherOrder: Guess = ({ model, classes, data }) => {
  const labels = labelsOf(classes, data);
  const order = classes.length === 2 ? [1, 0] : likeliestLabels(model, labels, data);
  if (order.every((label, k) => label === k)) return undefined;
  const names = order.map((label) => quoted(classes[label]));
  const change =
    classes.length === 2
      ? `${names[1]} and ${names[0]} the other way round`
      : `numbered in the order ${names.join(', ')}`;
  return {
    cause: { kind: 'labels', description: `The labels ${change} would explain every finding.` },
    data: { ...data, targets: Array.from(labels, (label) => classes[order.indexOf(label)]) },
  };
};

/** For each class of the model, the label whose rows have the highest mean score for it. */
function likeliestLabels(model: Model, labels: Float64Array, { features }: Data): number[] {
  // Any other model knows its classes by name.
  if (model.algorithm !== 'second-order') return [];
  const scores = rawScores(model, features);
  const places = [...scores[0].keys()];
  const byLabel = places.map((label) => scores.filter((_, row) => labels[row] === label));
  const order = places.map((k) => {
    const means = byLabel.map((rows) => sum(rows.map((ofRow) => ofRow[k])) / rows.length);
    return means.indexOf(Math.max(...means));
  });
  return places.every((label) => order.includes(label)) ? order : [];
}

const balancedClasses: Guess = ({ classes, data }) => ({
  cause: {
    kind: 'weights',
    description:
      'Balanced class weights would explain every finding. Give --class-weight balanced or, in Python, the same weights as sample_weight.',
  },
  data: withClassWeights({ classes }, data, 'balanced'),
});
