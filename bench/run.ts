// npm run bench [-- PART...]: times boostref beside its peers, and prints a Markdown table.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { markdownTable } from 'markdown-table';
import { audits, tunedAudits } from './audits.ts';
import { corners } from './corners.ts';
import type { Job } from './ours.ts';
import { sweep } from './sweep.ts';
import { writeFriedman, writePixels } from './tables.ts';
import { BOOSTREF, command, medians, ours, peer, type Peer } from './timing.ts';
import type { Row } from './trials.ts';

const folder = mkdtempSync(join(tmpdir(), 'boostref-bench-'));
const [path, out] = [join(folder, 'table.csv'), join(folder, 'model.json')];

const s = (seconds: number): string => `${seconds.toPrecision(3)} s`;
const times = (ratio: number): string => `${ratio.toFixed(2)} times`;

function job(algorithm: Job['algorithm'], nEstimators: number, maxDepth: number): Job {
  return { path, algorithm, parameters: { nEstimators, maxDepth } };
}

function speed(work: string, mine: number, name: string, theirs: number, aim: number): Row {
  return [work, s(mine), `${name}, ${s(theirs)}`, `${times(theirs / mine)} as fast`, `${aim}`];
}

function cost(work: string, mine: number, name: string, theirs: number, aim: number): Row {
  return [work, s(mine), `${name}, ${s(theirs)}`, `${times(mine / theirs)} as long`, `≤ ${aim}`];
}

function race(work: string, contest: Job, aim: number, library: Peer = 'scikit-learn'): Row {
  const [mine, theirs] = medians(ours(contest), peer(library, contest));
  const name = library === 'xgboost' ? 'XGBoost exact' : library;
  return speed(work, mine.fit, name, theirs.fit, aim);
}

const fitCommand = command('fit', 'gbdt-regressor', path, '--target', 'y', '--out', out);

const PARTS: Record<string, () => Row[]> = {
  gbdt() {
    writeFriedman(path, 50_000, 20);
    const contest = { ...job('gbdt-regressor', 100, 3), usesModel: true };
    const [{ fit, predict, audit }, whole, xgboost, scikit] = medians(
      ours(contest),
      fitCommand,
      peer('xgboost', contest),
      peer('scikit-learn', contest),
    );
    return [
      speed('GBDT, 100 trees of depth 3', fit, 'scikit-learn', scikit.fit, 20),
      speed('The same', fit, 'XGBoost exact', xgboost.fit, 3),
      cost('The same through `boostref fit`', whole.seconds, 'our fit', fit, 1.2),
      cost('Its audit', audit, 'our fit', fit, 2),
      cost('Predicting its 50,000 rows', predict, 'scikit-learn', scikit.predict, 2),
    ];
  },
  deep() {
    const contest = job('gbdt-regressor', 100, 6);
    writeFriedman(path, 50_000, 20);
    const exact = race('GBDT, 100 trees of depth 6', contest, 2, 'xgboost');
    writeFriedman(path, 50_000, 20, { decimals: 2 });
    return [exact, race('The same, with features rounded to 2 decimals', contest, 2, 'xgboost')];
  },
  histogram() {
    const contest: Job = {
      path,
      algorithm: 'second-order-regressor',
      parameters: { nEstimators: 100, maxDepth: 6, maxBin: 256 },
    };
    const sizes = [
      [30_000, 1.5],
      [300_000, 2.5],
    ];
    return sizes.map(([rows, aim]) => {
      writeFriedman(path, rows, 30);
      const [mine, theirs] = medians(ours(contest), peer('xgboost', contest));
      const work = `Second-order, 256 bins, 100 trees of depth 6, ${rows.toLocaleString('en')} × 30`;
      return cost(work, mine.fit, 'XGBoost histogram', theirs.fit, aim);
    });
  },
  'second-order'() {
    writeFriedman(path, 50_000, 20);
    return [
      race(
        'Second-order, exact, 100 trees of depth 6',
        job('second-order-regressor', 100, 6),
        1,
        'xgboost',
      ),
    ];
  },
  samme() {
    writeFriedman(path, 50_000, 20, { cuts: [14.4] });
    return [race('SAMME, 200 stumps', job('samme', 200, 1), 10)];
  },
  multiclass() {
    writeFriedman(path, 50_000, 20, { cuts: [10, 13, 15.7, 18.8] });
    return [race('5-class GBDT, 20 rounds of 5 trees', job('gbdt-classifier', 20, 3), 4)];
  },
  picture() {
    writePixels(path);
    return [race('The 500 × 500 picture', job('samme', 50, 5), 4)];
  },
  scaling() {
    const fitting = (rows: number, width: number, rounds: number): number => {
      writeFriedman(path, rows, width);
      return medians(ours(job('gbdt-regressor', rounds, 3)))[0].fit;
    };
    const base = fitting(50_000, 20, 20);
    return [
      cost('Ten times the rows', fitting(500_000, 20, 20), '20 trees', base, 20),
      cost('Ten times the features', fitting(50_000, 200, 20), '20 trees', base, 12),
      cost('Ten times the rounds', fitting(50_000, 20, 200), '20 trees', base, 12),
    ];
  },
  million() {
    writeFriedman(path, 1_000_000, 20);
    const [{ seconds, gigabytes }] = medians(fitCommand);
    const peak = `${gigabytes.toFixed(2)} GB at most`;
    return [['1,000,000 × 20 through `boostref fit`', s(seconds), '', peak, '≤ 1.5']];
  },
  audits: () => audits(path),
  tuned: tunedAudits,
  corners: () => corners(folder),
  sweep: () => sweep(folder),
  conform() {
    const [{ seconds }] = medians(command('conform', '--strict', '--', ...BOOSTREF, 'adapter'));
    return [['boostref on its own conformance suite', s(seconds), '', s(seconds), '< 30']];
  },
};

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
  const rows = names.flatMap((name) => {
    if (!(name in PARTS)) throw new Error(`the parts are ${Object.keys(PARTS).join(', ')}`);
    console.error(`timing ${name}`);
    return PARTS[name]();
  });
  console.log(markdownTable([['Work', 'boostref', 'Against', 'Result', 'Aim'], ...rows]));
  console.log(`\nNode ${process.versions.node} on ${cpus()[0].model}`);
} finally {
  rmSync(folder, { recursive: true });
}
