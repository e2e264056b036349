// Runs trials through the built library, in a process of its own, and prints their costs as JSON.
import { readFileSync } from 'node:fs';
import { report } from '../dist/api/report.js';
import { audit, explain, fit, metrics, predict, readTraining, render } from '../dist/index.js';
import type { Costs, Trial } from './trial.ts';

function cost(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function costsOf({ path, algorithm, parameters, commands }: Trial): Costs {
  const group = algorithm === 'lambdamart' ? 'query' : undefined;
  const { data } = readTraining(readFileSync(path, 'utf8'), algorithm, { target: 'y', group });
  let model: ReturnType<typeof fit>;
  const costs: Costs = { fit: cost(() => (model = fit(algorithm, data, parameters))) };
  const works = {
    predict: () => predict(model, data.features),
    score: () => metrics(model, data),
    report: () => report(model, data),
    explain: () => render(explain(algorithm, data, parameters, { maxRounds: 1 })),
    audit: () => audit(model, data),
  };
  for (const name of commands) if (name !== 'fit') costs[name] = cost(works[name]);
  return costs;
}

console.log(JSON.stringify((JSON.parse(readFileSync(0, 'utf8')) as Trial[]).map(costsOf)));
