import { AUC, AVERAGE_PRECISION } from '../../audit/stopping/areas.ts';
import * as common from '../../audit/stopping/metrics.ts';
import { mapped, meanLossOf, rootOf, type Metrics } from '../../audit/stopping/metrics.ts';
import { huberValue } from '../../equations/losses/huber/value.ts';
import { quantileValue } from '../../equations/losses/quantile/value.ts';
import { sum } from '../../numerics/summation.ts';

/** @see spec/evidence.md#metrics */
export const METRICS: Metrics = {
  l2: () => common.SQUARED_ERROR,
  rmse: () => rootOf(common.SQUARED_ERROR),
  l1: () => common.ABSOLUTE_ERROR,
  mape: () => meanLossOf((y, f) => [Math.abs(y - f) / Math.max(1, Math.abs(y))]),
  'huber@': (delta) => meanLossOf((y, f) => [huberValue(y - f, delta)]),
  'quantile@': (level) => meanLossOf((y, f) => [quantileValue(y - f, level)]),
  binary_logloss: () => common.LOG_LOSS,
  multi_logloss: () => common.LOG_LOSS,
  binary_error: () => common.ERROR_RATE,
  multi_error: () => common.ERROR_RATE,
  auc: () => AUC,
  average_precision: () => AVERAGE_PRECISION,
  poisson: () => meanLossOf((y, f) => common.poissonTerms(y, Math.max(f, 1e-10))),
  gamma: () => meanLossOf(common.gammaTerms),
  // This one is a sum, and no mean.
  gamma_deviance: () =>
    mapped(
      meanLossOf((y, f) => common.gammaDevianceTerms(y, f + 1e-9)),
      (mean, { weights }) => mean * sum(weights),
    ),
  'tweedie@': (power) => meanLossOf(common.tweedieTerms(power)),
};
