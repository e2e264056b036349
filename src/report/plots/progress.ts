// How a model's measures move from round to round.
import { stagedMetrics, type Metrics } from '../../algorithms/metrics.ts';
import type { Data } from '../../algorithms/training-set.ts';
import { errorBound } from '../../equations/adaboost/error-bound.ts';
import { logNormalizer } from '../../equations/adaboost/normalizer.ts';
import type { Model } from '../../model/model.ts';
import { capitalised } from '../plain-text.ts';
import { rangeOf, verticalAxis } from './axes.ts';
import { curvesDrawing, type Curve, type UndrawnFigure } from './figure.ts';

const BOUND =
  'The training error never passes the dashed bound. With two classes at a rate of 1, it is the edge bound too.';

/** The measures of a model's kind, by name. */
export function measuresOf(found: Metrics): Record<string, number> {
  if ('accuracy' in found) return { error: 1 - found.accuracy, 'log loss': found.logLoss };
  if ('ndcg' in found) return { NDCG: found.ndcg };
  const { rmse, deviance } = found;
  return { RMSE: rmse, ...(deviance !== undefined && { deviance }) };
}

export function progressFigures(
  model: Model,
  parts: [name: string, data: Data][],
): UndrawnFigure[] {
  const histories = parts.map(([, data]) => Array.from(stagedMetrics(model, data), measuresOf));
  const roundCount = histories[0].length;
  if (roundCount === 1) return [];
  return Object.keys(histories[0][0]).map((measure) => {
    const curves = parts.map(([label], i) =>
      byRound(
        label,
        histories[i].map((m) => m[measure]),
      ),
    );
    const bounds = measure === 'error' ? boundsOf(model) : [];
    const all = [...curves, ...bounds];
    const values = all.flatMap(({ points }) => points.map(([, value]) => value));
    const domain = rangeOf(measure === 'NDCG' ? values : [0, ...values]);
    const draw = curvesDrawing(all, {
      x: { label: 'round', domain: [1, roundCount], isCount: true },
      ...verticalAxis({ label: measure, domain, grid: true }),
      marks: [],
    });
    const caption = bounds.length > 0 ? BOUND : '';
    const title = `${capitalised(measure)} by round`;
    return { name: `${measure.toLowerCase().replace(' ', '-')}-by-round`, title, caption, draw };
  });
}

function byRound(label: string, values: number[], dashes?: string): Curve {
  return { label, dashes, points: values.map((value, t) => [t + 1, value]) };
}

/** AdaBoost's bound, from each round's stored error and vote. */
function boundsOf(model: Model): Curve[] {
  if (model.algorithm !== 'adaboost' && model.algorithm !== 'samme') return [];
  const { rounds, algorithm } = model;
  const normalizers = rounds.map(({ error, alpha }) => {
    if (alpha === undefined) return 0;
    const masses = [Math.log(error), Math.log1p(-error)];
    return Math.exp(logNormalizer(masses, [-1, 1], algorithm === 'samme' ? alpha / 2 : alpha));
  });
  let product = 1;
  const bounds = normalizers.map((next) => Math.min(1, (product = errorBound([product, next]))));
  return [byRound('bound Π Z', bounds, '6 4')];
}
