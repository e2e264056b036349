// The areas under a two-class model's curves. Each is a mean of the credit that its positive rows get
// for their place in the order of the scores. See spec/evidence.md#metrics.
import { ascendingOrder } from '../../numerics/sorting.ts';
import { around, padded } from '../range.ts';
import type { Metric, Outputs } from './metrics.ts';

/** The weights of some rows, by class. */
type Weights = Record<'positive' | 'negative', number>;

/** What the rows with one score get. It rises with the positive weight ahead, and falls with the negative. */
type Credit = (tied: Weights, ahead: Weights, all: Weights) => number;

/** The share of the negative rows that come after. A tie counts half. */
export const AUC = meanCredit(
  (tied, ahead, all) => 1 - (ahead.negative + tied.negative / 2) / all.negative,
);

/** The precision once the tied rows are taken. */
export const AVERAGE_PRECISION = meanCredit(
  (tied, ahead) => (ahead.positive + tied.positive) / (total(ahead) + total(tied)),
);

/** The mean precision while the tied rows are taken, evenly. */
export const PRECISION_AREA = meanCredit((tied, ahead) => {
  const own = tied.positive / total(tied);
  if (total(ahead) === 0) return own;
  const growth = total(tied) / total(ahead);
  return own + ((ahead.positive / total(ahead) - own) * Math.log1p(growth)) / growth;
});

function total({ positive, negative }: Weights): number {
  return positive + negative;
}

/** The different scores, from the highest down. */
interface Levels {
  count: number;
  /** The range of each one's probability. */
  low: Float64Array;
  high: Float64Array;
  /** The weights ahead of each, and then those of all rows. */
  positive: Float64Array;
  negative: Float64Array;
}

/** Rows that rounding could swap with a level stand where they harm it in the low end, and help it in the high end. */
function meanCredit(creditOf: Credit): Metric {
  return {
    isMaximised: true,
    on(outputs) {
      if (outputs.classCount !== 2) return around(NaN);
      const { count, low, high, positive, negative } = levelsOf(outputs);
      const all = { positive: positive[count], negative: negative[count] };
      const mean = around(0);
      // The levels from `first` up to `end` are those whose range meets this one's.
      for (let level = 0, first = 0, end = 0; level !== count; level++) {
        const tied = {
          positive: positive[level + 1] - positive[level],
          negative: negative[level + 1] - negative[level],
        };
        if (tied.positive === 0) continue;
        while (low[first] > high[level]) first++;
        while (end !== count && high[end] >= low[level]) end++;
        const part = (positive: number, negative: number): number =>
          (tied.positive / all.positive) * creditOf(tied, { positive, negative }, all);
        mean.value += part(positive[level], negative[level]);
        mean.low += part(positive[first], negative[end] - tied.negative);
        mean.high += part(positive[end] - tied.positive, negative[first]);
      }
      return all.positive > 0 && all.negative > 0
        ? padded(mean, 8 * outputs.rounding)
        : around(NaN);
    },
  };
}

function levelsOf(outputs: Outputs): Levels {
  const { scores, targets, weights } = outputs;
  const [low, high, positive, negative] = [0, 1, 2, 3].map(
    () => new Float64Array(scores.length + 1),
  );
  const order = ascendingOrder(scores).reverse();
  let count = 0;
  for (let place = 0; place !== order.length; place++) {
    const row = order[place];
    if (place === 0 || scores[row] !== scores[order[place - 1]]) {
      ({ low: low[count], high: high[count] } = outputs.of(row, 1));
      count++;
      positive[count] = positive[count - 1];
      negative[count] = negative[count - 1];
    }
    positive[count] += targets[row] * weights[row];
    negative[count] += (1 - targets[row]) * weights[row];
  }
  return { count, low, high, positive, negative };
}
