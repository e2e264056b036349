import { squaredGradient } from '../equations/losses/squared/gradient.ts';
import { squaredValue } from '../equations/losses/squared/value.ts';
import { weightedMean } from '../equations/statistics/weighted-mean.ts';
import { select } from '../numerics/vector.ts';
import { lessOffsets, residualLoss, type ResidualLoss } from './forms/residual.ts';

/** @see spec/losses/squared.md */
export function squared(): ResidualLoss {
  return residualLoss({
    name: 'squared',
    start: (rows) => [weightedMean(lessOffsets(rows), rows.weights)],
    around({ targets, weights }, [scores]) {
      return {
        value: (target, others, row) => squaredValue(target - others[0][row]),
        gradient: (row) => squaredGradient(targets[row] - scores[row]),
        curvature: () => 1,
        leaf: (rows) => weightedMean(residualsAt(rows, targets, scores), select(weights, rows)),
      };
    },
    stoppingScale: 2,
    leafEquation: 'statistics/weighted-mean',
    uses: ['statistics/weighted-mean'],
    formulas: { value: '½ (y − f)²', pseudoResidual: '$y − $f' },
  });
}

function residualsAt(rows: Int32Array, targets: Float64Array, scores: Float64Array): Float64Array {
  const residuals = new Float64Array(rows.length);
  for (let i = 0; i !== rows.length; i++) residuals[i] = targets[rows[i]] - scores[rows[i]];
  return residuals;
}
