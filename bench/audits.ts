// The Python package's audit of a library's model, against the time that the library took to train it.
import { execFileSync } from 'node:child_process';
import { writeFriedman } from './tables.ts';
import { ratioRow, type Row } from './trials.ts';

const LIBRARIES = ['XGBoost', 'LightGBM'];

type Figures = Record<'training' | 'audit' | 'gigabytes', number> & { verdict: string };

export function audits(path: string): Row[] {
  const timed = [30_000, 300_000].flatMap((rows) => {
    writeFriedman(path, rows, 30);
    return LIBRARIES.flatMap((library) =>
      [1, 0.8].map((share) => {
        const { training, audit } = audited(path, library, 100, share);
        const sampled = share < 1 ? ', with samples' : '';
        const work = `Audit of ${library}, 100 trees, ${rows.toLocaleString('en')} × 30${sampled}`;
        return ratioRow(work, audit, 'its training', training, 2);
      }),
    );
  });
  writeFriedman(path, 1_000_000, 30);
  const { audit, gigabytes } = audited(path, 'XGBoost', 10, 1);
  const [work, peak] = ['Audit of XGBoost, 10 trees, 1,000,000 × 30', gigabytes.toFixed(2)];
  return [...timed, [work, `${audit.toPrecision(3)} s`, '', `${peak} GB at most`, '≤ 2']];
}

/** Models that are far from the defaults. GOSS hides its rows, so its audit is incomplete. */
export function tunedAudits(): Row[] {
  return (printedBy('bench/tuned.py') as (Figures & { work: string })[]).map(
    ({ work, training, audit, verdict }) => {
      if (verdict === 'fail') throw new Error(`the audit of an honest model fails: ${work}`);
      return ratioRow(work, audit, 'its training', training, 2);
    },
  );
}

/** `share` is that of the rows, and of the features, which each tree draws. */
function audited(path: string, library: string, rounds: number, share: number): Figures {
  const figures = printedBy('bench/audits.py', path, library, `${rounds}`, `${share}`) as Figures;
  if (['pass', 'departs'].includes(figures.verdict)) return figures;
  throw new Error(`the audit of an honest model of ${library} says ${figures.verdict}`);
}

function printedBy(...script: string[]): unknown {
  const command = ['main', 'python', ...script];
  return JSON.parse(execFileSync('golden/environments/run', command, { encoding: 'utf8' }));
}
