import { mkdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { readSuite } from '../../src/cli/conform/suite.ts';
import { isSmall } from '../../src/conformance/attempt.ts';
import { ownAnswer } from '../../src/conformance/own-adapter.ts';
import { parseAnswer } from '../../src/conformance/replies.ts';
import { runCases } from '../../src/conformance/run.ts';

/** In this file of src/, this text becomes that. */
export type Swap = [file: string, right: string, other: string];

/** The small trees and fits. Single equations would give a fault away. */
const SMALL = readSuite().filter(
  (golden) => golden.level !== 'equation' && isSmall(golden) && !golden.needs.includes('refusals'),
);

export const casesOf = (algorithms: RegExp) =>
  SMALL.filter(({ id, needs }) => algorithms.test(needs[0]) && !id.includes('/plain/'));

export const CASES = casesOf(/^(tree-|adaboost$|samme$|gbdt-(regressor|classifier))/);
export const SECOND_ORDER_CASES = casesOf(/^second-order-/);

const SUPPORTS = [...new Set([...CASES, ...SECOND_ORDER_CASES].flatMap(({ needs }) => needs))];

let builds = 0;

/** boostref's own adapter, built again with some parts swapped. The judge is not affected. */
export function swapped(...swaps: Swap[]) {
  return builtWith('src/conformance/own-adapter.ts', swaps);
}

/** boostref's own adapter, which fits with other parameters than it is given. */
export function misreading(change) {
  return ({ parameters, ...question }) =>
    ownAnswer({ ...question, parameters: { ...parameters, ...change(parameters) } });
}

export async function builtWith(entry: string, swaps: Swap[]) {
  const outfile = resolve(`reports/swapped/${process.pid}-${Date.now()}-${builds++}.mjs`);
  const pending = new Set(swaps);
  const sourceOf = (path: string) =>
    swaps.reduce(
      (text, swap) => {
        const [file, right, other] = swap;
        if (path !== resolve(`src/${file}.ts`) || !text.includes(right)) return text;
        pending.delete(swap);
        return text.replace(right, () => other);
      },
      readFileSync(path, 'utf8'),
    );
  // esbuild reads the other files much faster by itself.
  const filter = new RegExp(`(${swaps.map(([file]) => basename(file)).join('|')})\\.ts$`);
  mkdirSync('reports/swapped', { recursive: true });
  await build({
    entryPoints: [entry],
    ...{ outfile, bundle: true, format: 'esm', packages: 'external' },
    plugins: [
      {
        name: 'swap',
        setup: (bundler) =>
          bundler.onLoad({ filter }, ({ path }) => ({
            contents: sourceOf(path),
            loader: 'ts',
          })),
      },
    ],
  });
  if (pending.size > 0) throw new Error(`nothing to swap for ${JSON.stringify([...pending])}`);
  return (await import(outfile)).ownAnswer;
}

/** What most adapters show: a model and its predictions. */
export function showingModel({ outputs, ...answer }) {
  return outputs ? { ...answer, ...showingPredictions({ outputs }) } : answer;
}

export function showingPredictions({ outputs, refused = undefined }) {
  if (!outputs) return { refused };
  const shown = Object.entries(outputs).filter(([name]) => /predictions|probabilities/i.test(name));
  return { outputs: Object.fromEntries(shown) };
}

/** An adapter in this process, whose answers go through the protocol's own checks. */
export function adapterOf(answer, declared = {}) {
  return {
    declaration: { name: 'test', supports: SUPPORTS, ...declared },
    ask: async (question) => parseAnswer(JSON.stringify({ id: 1, ...answer(question) }), 1),
  };
}

export function reportOn(answer, declared = {}, { cases = CASES, ...options } = {}) {
  return runCases(cases, adapterOf(answer, declared), { suite: cases, ...options });
}

export const faultsOf = ({ cases }) =>
  cases.flatMap(({ id, fault }) => (fault ? [{ id, fault }] : []));
