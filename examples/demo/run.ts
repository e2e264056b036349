// npm run demo: fits real data on the spot, and shows it beside scikit-learn's stored results.
import { readFileSync } from 'node:fs';
import { audit, auditSummary, fit, metrics, readTraining, stages } from 'boostref';
import type { AdaBoostRound, Algorithm, Data, GbdtModel } from 'boostref';
import scikit from '../../golden/demo.json' with { type: 'json' };

function dataSet(name: string, algorithm: Algorithm): Data {
  const csv = readFileSync(new URL(`../../golden/data/${name}.csv`, import.meta.url), 'utf8');
  return readTraining(csv, algorithm, { target: 'target' }).data;
}

function printRow(...[name, ...cells]: string[]): void {
  console.log(`  ${name.padEnd(18)}${cells.map((cell) => cell.padStart(18)).join('')}`);
}

function twoGaussians(): void {
  const data = dataSet('two-gaussians', 'samme');
  const parameters = { nEstimators: 200, maxDepth: 2, minSamplesSplit: 20, minSamplesLeaf: 5 };
  const rounds: AdaBoostRound[] = [];
  const model = fit('samme', data, parameters, (round) => rounds.push(round));
  const errors = Array.from(
    stages(model, data.features),
    ({ predictions }) =>
      predictions.filter((label, row) => label !== data.targets[row]).length / predictions.length,
  );

  console.log('AdaBoost (SAMME) on the two Gaussians: 200 trees of depth 2\n');
  printRow('round', 'training error', 'its bound, Π Z');
  for (const t of [1, 2, 5, 20, 50, 200]) {
    printRow(String(t), errors[t - 1].toFixed(3), rounds[t - 1].errorBound.toFixed(3));
  }
  const bounded = rounds.filter(({ errorBound }, t) => errors[t] <= errorBound).length;
  console.log(`\n  The error is under its bound in ${bounded} of ${rounds.length} rounds.`);
  const accuracy = (1 - errors[errors.length - 1]).toFixed(3);
  console.log(
    `  Training accuracy: ${accuracy}. ${scikit.library}: ${scikit.twoGaussiansAccuracy}.`,
  );
}

const METRICS: Record<string, string> = {
  RMSE: 'rmse',
  'R²': 'r2',
  'log loss': 'logLoss',
  accuracy: 'accuracy',
};

function gradientBoosting(
  name: keyof typeof scikit.scoresByRandomState,
  algorithm: GbdtModel['algorithm'],
): { model: GbdtModel; training: Data } {
  const data = dataSet(name, algorithm);
  // A row of weight 0 is left out.
  const isTest = Array.from(data.targets, (_, row) => row % scikit.testEvery === 0);
  const training = { ...data, weights: isTest.map((held) => Number(!held)) };
  const test = { ...data, weights: isTest.map(Number) };
  const model = fit(algorithm, training);

  console.log(`\nGradient boosting on ${name}: default parameters, every fourth row held out\n`);
  printRow('', 'boostref', 'scikit-learn from', 'to');
  for (const [score, bySeed] of Object.entries(scikit.scoresByRandomState[name])) {
    const [, part, metric] = /(\w+) (.*)/.exec(score) ?? [];
    const ours = new Map(Object.entries(metrics(model, part === 'test' ? test : training)));
    const figures = [ours.get(METRICS[metric]), Math.min(...bySeed), Math.max(...bySeed)];
    printRow(score, ...figures.map((figure) => Number(figure).toPrecision(5)));
  }
  const { splits, tiedSplits } = audit(model, training).checked;
  console.log(`\n  ${tiedSplits} of the ${splits} splits are only as good as another.`);
  return { model, training };
}

function audits({ model, training }: ReturnType<typeof gradientBoosting>): void {
  const show = (title: string): void => {
    const [findings] = auditSummary(audit(model, training)).split('\n\nWhat was audited');
    console.log(`\n${title}\n\n${findings.replace(/^(?=.)/gm, '  ')}`);
  };
  show('The audit of the diabetes model');
  const { nodes } = model.rounds[41].trees[0];
  nodes[nodes.length - 1].value *= 1.001;
  show('The same, after one leaf of round 42 is changed by 0.1%');
}

twoGaussians();
const diabetes = gradientBoosting('diabetes', 'gbdt-regressor');
gradientBoosting('breast-cancer', 'gbdt-classifier');
console.log(`
The differences come from those ties. Tied splits are all correct, but may send a held-out row
different ways. boostref takes the first; scikit-learn goes by random_state, and its range is over
ten values of that.`);
audits(diabetes);
