// Every algorithm and command on many shapes of table, at two sizes. It reports the worst ratios,
// and leaves every measurement in reports/sweep.json.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ALGORITHMS, ENTRIES, type Algorithm } from '../src/algorithms/table.ts';
import { EXPLAINED } from '../src/report/explain/explain.ts';
import { writeShape, type Shape } from './shapes.ts';
import { COMMANDS, type CommandName, type Costs, type Trial } from './trial.ts';
import { ratioRow, throughCommandLine, throughLibrary, throughPython, type Row } from './trials.ts';

const SHAPES = {
  'of 60 features': { width: 60 },
  'of 60 sparse features': { width: 60, zeros: 0.95 },
  'of whole numbers': { width: 8, decimals: 0 },
  'with missing values': { width: 8, missing: 0.2 },
  'with text': { width: 3, categories: [4, 50] },
  'with 20 classes': { width: 8, classes: 20 },
} satisfies Record<string, Shape>;

const [SMALL, LARGE] = [500, 5000];
const ROUNDS = 10;

/** How many of the worst ratios are shown, of each kind. */
const WORST = 5;

/** In seconds. The ratio of a smaller cost is mostly noise. */
const LEAST_COST = 0.1;

/** Those with no peer whose model the Python package could audit. */
const NOT_AUDITED: Algorithm[] = ['gbdt-lr', 'region-boost'];

/** An algorithm on a shape of table: its trials at the two sizes. */
interface Case {
  algorithm: Algorithm;
  shape: string;
  trials: Trial[];
}

interface Measurement {
  work: string;
  small: number;
  large: number;
  peer?: number;
}

export function sweep(folder: string): Row[] {
  const cases = ALGORITHMS.flatMap((algorithm) => casesOf(algorithm, folder));
  const peers = throughPython(cases.map(({ trials }) => ({ ...trials[1], commands: ['predict'] })));
  const audited = cases.filter(({ algorithm }) => !NOT_AUDITED.includes(algorithm));
  const all = [
    ...measured('library', cases, warmLibrary, COMMANDS, peers),
    ...measured('command line', cases, throughCommandLine, COMMANDS),
    ...measured('Python', audited, throughPython, ['audit']),
  ];
  writeFileSync('reports/sweep.json', JSON.stringify(all, null, 2));
  return [...worst(all, 'small', 'a tenth of the rows', 20), ...worst(all, 'peer', 'its peer', 2)];
}

function casesOf(algorithm: Algorithm, folder: string): Case[] {
  const { task, isForTwoClasses, defaults } = ENTRIES[algorithm];
  const target = {
    classification: { classes: isForTwoClasses ? 2 : 3 },
    regression: {},
    ranking: { classes: 5, queries: 10 },
  }[task];
  const commands = COMMANDS.filter((name) => name !== 'explain' || EXPLAINED.includes(algorithm));
  const parameters: Trial['parameters'] = 'nEstimators' in defaults ? { nEstimators: ROUNDS } : {};
  const takesMany = task === 'classification' && !isForTwoClasses;
  return Object.entries<Shape>(SHAPES)
    .filter(([, { classes }]) => takesMany || !classes)
    .map(([shape, features], i) => {
      const trials = [SMALL, LARGE].map((rows) => {
        const path = join(folder, `${algorithm}-${i}-${rows}.csv`);
        writeShape(path, rows, { ...target, ...features });
        return { path, algorithm, parameters, commands };
      });
      return { algorithm, shape, trials };
    });
}

/** Each algorithm runs once before it is timed, so that compiling its code does not hide its growth. */
function warmLibrary(trials: Trial[]): Costs[] {
  const warmUp = trials.filter(({ algorithm }, i) => algorithm !== trials[i - 1]?.algorithm);
  return throughLibrary([...warmUp, ...trials]).slice(warmUp.length);
}

function measured(
  route: string,
  cases: Case[],
  run: (trials: Trial[]) => Costs[],
  commands: readonly CommandName[],
  peers: Costs[] = [],
): Measurement[] {
  console.error(`  ${route}`);
  const costs = run(cases.flatMap(({ trials }) => trials));
  return cases.flatMap(({ algorithm, shape }, i) =>
    commands.flatMap((name) => {
      const [small, large] = [costs[2 * i][name], costs[2 * i + 1][name]];
      if (small === undefined || large === undefined) return [];
      const work = `\`${name}\` of ${algorithm}, ${LARGE.toLocaleString('en')} rows ${shape}, ${route}`;
      return [{ work, small, large, peer: peers.at(i)?.[name] }];
    }),
  );
}

function worst(all: Measurement[], against: 'small' | 'peer', name: string, aim: number): Row[] {
  return all
    .flatMap(({ work, large, [against]: other }) =>
      other && large >= LEAST_COST ? [{ work, large, other }] : [],
    )
    .sort((a, b) => b.large / b.other - a.large / a.other)
    .slice(0, WORST)
    .map(({ work, large, other }) => ratioRow(work, large, name, other, aim));
}
