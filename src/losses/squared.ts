import { squaredGradient } from '../equations/losses/squared/gradient.ts';
import { squaredValue } from '../equations/losses/squared/value.ts';
import { weightedMean } from '../equations/statistics/weighted-mean.ts';
import { plusMultiple, select } from '../numerics/vector.ts';
import { lessOffsets, residualLoss, type ResidualLoss } from './forms/residual.ts';

/** @see spec/losses/squared.md */
export function squared(): ResidualLoss {
  return residualLoss({
    name: 'squared',
    start: (rows) => [weightedMean(lessOffsets(rows), rows.weights)],
    around({ targets, weights }, [scores]) {
      // Second-order boosting asks for no leaf.
      let residuals: Float64Array | undefined;
      return {
        value: (target, others, row) => squaredValue(target - others[0][row]),
        gradient: (row) => squaredGradient(targets[row] - scores[row]),
        curvature: () => 1,
        leaf(rows) {
          residuals ??= plusMultiple(targets, -1, scores);
          return weightedMean(select(residuals, rows), select(weights, rows));
        },
      };
    },
    stoppingScale: 2,
    leafEquation: 'statistics/weighted-mean',
    uses: ['statistics/weighted-mean'],
    formulas: { value: '½ (y − f)²', pseudoResidual: '$y − $f' },
  });
}
