import { AUC, PRECISION_AREA } from '../../audit/stopping/areas.ts';
import * as common from '../../audit/stopping/metrics.ts';
import { meanLossOf, rootOf, type Metrics } from '../../audit/stopping/metrics.ts';

/** What it adds to both sides of the gamma deviance, and the least prediction of its gamma loss. */
const GUARD = 1e-6;

/** @see spec/evidence.md#metrics */
export const METRICS: Metrics = {
  rmse: () => rootOf(common.SQUARED_ERROR),
  rmsle: () => rootOf(meanLossOf((y, f) => expandedSquare(Math.log1p(y), Math.log1p(f)))),
  mae: () => common.ABSOLUTE_ERROR,
  mape: () => meanLossOf((y, f) => [Math.abs((y - f) / y)]),
  logloss: () => common.LOG_LOSS,
  mlogloss: () => common.LOG_LOSS,
  error: () => common.ERROR_RATE,
  merror: () => common.ERROR_RATE,
  auc: () => AUC,
  aucpr: () => PRECISION_AREA,
  'poisson-nloglik': () => meanLossOf((y, f) => [...common.poissonTerms(y, f), logFactorial(y)]),
  'gamma-nloglik': () => meanLossOf((y, f) => common.gammaTerms(y, Math.max(f, GUARD))),
  'gamma-deviance': () => meanLossOf((y, f) => common.gammaDevianceTerms(y + GUARD, f + GUARD)),
  'tweedie-nloglik@': (power) => meanLossOf(common.tweedieTerms(power)),
};

/** (a − b)² in terms whose sizes cover the rounding of a and b. */
function expandedSquare(a: number, b: number): number[] {
  return [a * (a - b), b * (b - a)];
}

/** ln Γ(y + 1) by Stirling's series, which is good to 1e-10 from 30 on. */
function logFactorial(y: number): number {
  let [n, product] = [y, 1];
  while (n < 30) product *= ++n;
  const correction = 1 / (12 * n) - 1 / (360 * n * n * n);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + correction - Math.log(product);
}
