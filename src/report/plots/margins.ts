import * as Plot from '@observablehq/plot';
import { isRanker } from '../../algorithms/table.ts';
import { relativeWeights, type Data } from '../../algorithms/training-set.ts';
import { classesOf, classIndices } from '../../model/classes.ts';
import { margins } from '../../model/margins.ts';
import type { Model } from '../../model/model.ts';
import { predict, probabilities } from '../../model/predict.ts';
import { ascendingOrder } from '../../numerics/sorting.ts';
import { sum } from '../../numerics/summation.ts';
import { largest } from '../../numerics/vector.ts';
import { rangeOf, verticalAxis } from './axes.ts';
import { curvesDrawing, type Curve, type UndrawnFigure } from './figure.ts';

const MOST_STEPS = 400;

/** The distribution of a classifier's margins, or of a regressor's residuals. */
export function marginFigures(model: Model, parts: [name: string, data: Data][]): UndrawnFigure[] {
  if (isRanker(model.algorithm)) return [];
  const [name, meaning, valuesOf] = kindOf(model);
  const curves = parts.map(([label, data]) => ({
    label,
    points: cumulative(valuesOf(data), data),
  }));
  const values = curves.flatMap(({ points }) => points.map(([value]) => value));
  const chart = {
    x: {
      label: name,
      domain: name === 'margin' ? rangeOf([-1, 1]) : rangeOf([0, ...values], 0.02),
    },
    ...verticalAxis({ label: 'share of the rows at or below', domain: [0, 1], grid: true }),
    marks: [Plot.ruleX([0], { strokeOpacity: 0.4 })],
  };
  const draw = curvesDrawing(curves, chart, { curve: 'step-after' });
  const title = name === 'margin' ? 'Margins' : 'Residuals';
  return [{ name: `${name}s`, title, caption: meaning, draw }];
}

function kindOf(model: Model): [name: string, meaning: string, (data: Data) => number[]] {
  const classes = classesOf(model);
  if (!classes) {
    const residuals = ({ features, offsets, targets }: Data): number[] =>
      predict(model, { features, offsets }).map((f, row) => Number(targets[row]) - Number(f));
    return ['residual', 'A residual is the target less the prediction.', residuals];
  }
  const meaning = (of: string): string =>
    `A margin is the true class's lead in ${of} over the best other class. Rows left of 0 are wrong.`;
  if (model.algorithm === 'adaboost' || model.algorithm === 'samme') {
    return ['margin', meaning('the share of the vote'), (data) => margins(model, data)];
  }
  const leads = ({ features, offsets, targets }: Data): number[] => {
    const labels = classIndices({ classes, target: model.target }, targets);
    return probabilities(model, { features, offsets }).map(
      (p, row) => p[labels[row]] - largest(p.with(labels[row], 0)),
    );
  };
  return ['margin', meaning('probability'), leads];
}

function cumulative(values: number[], { weights: given }: Data): Curve['points'] {
  const weights = relativeWeights(given ?? values.map(() => 1), values.length);
  const [order, total] = [ascendingOrder(values), sum(weights)];
  let below = 0;
  const steps = Array.from(order, (row): [number, number] => [
    values[row],
    (below += weights[row] / total),
  ]);
  const stride = Math.ceil(steps.length / MOST_STEPS);
  return [[steps[0][0], 0], ...steps.filter((_, i) => (steps.length - 1 - i) % stride === 0)];
}
