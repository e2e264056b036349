// Runs trials through the library, the peers and the command line, each on one thread.
import { execFileSync, spawnSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { hyphenated } from '../src/formats/hyphenated.ts';
import { BOOSTREF } from './timing.ts';
import type { CommandName, Costs, Trial } from './trial.ts';

const NODE = BOOSTREF.slice(0, -1);

const OURS = 'reports/trials-ours.mjs';
buildSync({ entryPoints: ['bench/trials-ours.ts'], format: 'esm', outfile: OURS });

function costsFrom([program, ...args]: string[], trials: Trial[]): Costs[] {
  const input = JSON.stringify(trials);
  return JSON.parse(
    execFileSync(program, args, { input, encoding: 'utf8', stdio: 'pipe' }),
  ) as Costs[];
}

export function throughLibrary(trials: Trial[]): Costs[] {
  return costsFrom([...NODE, OURS], trials);
}

export function throughPython(trials: Trial[]): Costs[] {
  return costsFrom(['golden/environments/run', 'main', 'python', 'bench/trials.py'], trials);
}

const REPORT_USAGE =
  "data:text/javascript,process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))";

/** One whole command of a trial. All but `fit` and `explain` use the model that `fit` saved. */
export function usageOf(
  { path, algorithm, parameters }: Trial,
  name: CommandName,
): { seconds: number; gigabytes: number } {
  const model = `${path}.model.json`;
  const training = [
    ...[algorithm, path, '--target', 'y'],
    ...(algorithm === 'lambdamart' ? ['--group', 'query'] : []),
    ...Object.entries(parameters).flatMap(([key, value]) => [`--${hyphenated(key)}`, `${value}`]),
  ];
  const args = {
    fit: [...training, '--out', model],
    predict: [model, path],
    score: [model, path],
    report: [model, path, '--out', `${path}.html`],
    explain: [...training, '--max-rounds', '1'],
    audit: [model, path],
  }[name];
  const command = [
    ...NODE.slice(1),
    '--import',
    REPORT_USAGE,
    ...BOOSTREF.slice(-1),
    name,
    ...args,
  ];
  const { status, stdout, stderr } = spawnSync(NODE[0], command, {
    encoding: 'utf8',
    maxBuffer: 1e9,
  });
  // An audit that cannot cover everything exits 3.
  if (status !== 0 && status !== 3) throw new Error(`${name} ${algorithm} failed: ${stderr}`);
  const usage = JSON.parse(stdout.slice(stdout.lastIndexOf('{'))) as NodeJS.ResourceUsage;
  const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds, gigabytes: (usage.maxRSS * 1024) / 1e9 };
}

export function throughCommandLine(trials: Trial[]): Costs[] {
  return trials.map((trial) =>
    Object.fromEntries(trial.commands.map((name) => [name, usageOf(trial, name).seconds])),
  );
}

export type Row = [work: string, measured: string, against: string, result: string, aim: string];

/** A row of the benchmark's table that compares two costs. */
export function ratioRow(
  work: string,
  mine: number,
  name: string,
  other: number,
  aim: number,
): Row {
  const s = (seconds: number): string => `${seconds.toPrecision(3)} s`;
  const result = `${(mine / other).toFixed(2)} times as long`;
  return [work, s(mine), `${name}, ${s(other)}`, result, `≤ ${aim}`];
}
