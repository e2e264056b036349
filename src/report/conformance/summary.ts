import { isClose } from '../../conformance/estimator/precision.ts';
import type { Cause, ConformanceReport, LadderResult } from '../../conformance/results.ts';
import { counted } from '../../formats/counts.ts';
import { paragraphs, titled } from '../plain-text.ts';
import { causeParagraphs } from './cause.ts';

const MEANINGS = {
  pass: 'every answer that was checked is right',
  departs: "every answer that was checked is right, under other conventions than boostref's",
  fail: 'an answer is wrong',
  incomplete: 'nothing was checked',
};

const MOST_LISTED = 8;

/** A conformance report for a person: the verdict, the steps that are right, and the first that is not. */
export function conformanceSummary(report: ConformanceReport): string {
  const { verdict, adapter, passed, failed, skipped, causes, stale, fuzz } = report;
  const isOnlyStale = verdict === 'fail' && failed === 0;
  const replayed = report.cases.filter((result) => result.replayed).length;
  const models = replayed > 0 ? `; ${counted(replayed, 'model')} replayed` : '';
  return paragraphs([
    [
      `${verdict.toUpperCase()}: ${isOnlyStale ? 'the known failures are stale' : MEANINGS[verdict]}.`,
      `${adapter.name}: ${passed} passed, ${failed} failed, ${skipped} skipped${models}.`,
    ],
    ladderLines(report.ladders),
    ...causes.slice(0, 1).flatMap(causeParagraphs),
    precisionHint(report),
    titled('Further causes, which may vanish with the first:', some(causes.slice(1).map(briefly))),
    titled('Known failures that do not fail; take them out of the file:', some(stale)),
    titled('Other conventions, each described in docs/golden.md:', departures(report)),
    titled('The conventions that it showed, ready to declare:', toDeclare(report)),
    titled('Skipped:', skips(report)),
    titled('One more need or output would add:', some(report.gains.map(gainLine))),
    titled('In "supports", but needed by no case:', some(report.unknownSupports)),
    fuzz ? [`Fuzzed with --seed ${fuzz.seed}.`] : [],
    fuzz?.saved ? [`The shrunken case is saved; run it again with --cases ${fuzz.saved}`] : [],
  ]);
}

function ladderLines(ladders: LadderResult[]): string[] {
  const broken = ladders.find(({ wrong }) => wrong !== undefined);
  if (!broken) {
    const steps = ladders.flatMap(({ right }) => right).length;
    return steps > 0 ? [`All ${steps} steps that were tried one by one are right.`] : [];
  }
  return titled(`Step by step, in ${broken.id.split('/').slice(1).join(', ')}:`, [
    ...broken.right.map((step) => `right  ${step}`),
    `WRONG  ${broken.wrong}`,
  ]);
}

function precisionHint({ causes, adapter }: ConformanceReport): string[] {
  if (adapter.precision || !causes.slice(0, 1).some(isClose)) return [];
  return [
    'That number is right to the digits of a float32. If those are all that your program has, declare "precision":"float32".',
  ];
}

function briefly({ equation, mistake, example, cases }: Cause): string {
  const what = mistake?.description ?? example.fault.message;
  return `${equation} (${cases.length}, such as ${example.id}): ${what}`;
}

function departures(report: ConformanceReport): string[] {
  return report.departures.map(({ convention, declared, found, cases, example }) => {
    const value = declared ?? found;
    return `${convention}${value ? ` ${value}` : ''} (${cases}, such as ${example})`;
  });
}

function toDeclare({ conventions, adapter, verdict }: ConformanceReport): string[] {
  const isNew = Object.keys(conventions).length > Object.keys(adapter.conventions ?? {}).length;
  // A faulty program may show a convention by accident.
  return isNew && verdict !== 'fail' ? [`"conventions": ${JSON.stringify(conventions)}`] : [];
}

function skips({ cases }: ConformanceReport): string[] {
  const counts = new Map<string, number>();
  for (const { reason } of cases) if (reason) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const lines = (entries: [string, number][]): string[] =>
    entries.map(([reason, count]) => `${String(count).padStart(4)}  ${reason}`);
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const isForeign = ([reason]: [string, number]): boolean =>
    /another algorithm|single equations/.test(reason);
  return [
    ...some(lines(sorted.filter((entry) => !isForeign(entry)))),
    ...lines(sorted.filter(isForeign)),
  ];
}

function gainLine({ add, kind, cases }: ConformanceReport['gains'][number]): string {
  return `${String(cases).padStart(4)}  ${cases === 1 ? 'case' : 'cases'}, if it ${kind === 'need' ? 'supported' : 'returned'} ${add}`;
}

function some(lines: string[]): string[] {
  const rest = lines.length - MOST_LISTED;
  return rest > 1
    ? [...lines.slice(0, MOST_LISTED), `and ${rest} more; see the JSON report`]
    : lines;
}
