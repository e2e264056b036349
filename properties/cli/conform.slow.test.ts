import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { DOMParser } from 'linkedom';
import { expect, it, vi } from 'vitest';
import reportSchema from '../../spec/schemas/conformance-report.schema.json' with { type: 'json' };
import { BOOSTREF, boostref, useScratch } from '../programs.ts';

const scratch = useScratch();
const SECOND = 'equations/samme/learner-weight/three-classes';

const unruly = (fault) => [
  ...['--', process.execPath, 'properties/cli/unruly-adapter.js'],
  ...[fault, scratch(`${fault}.pids`)],
];

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Until the system collects it, a process that has ended still has its number.
    return !existsSync(`/proc/${pid}`) || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function expectNoneLeft(fault) {
  const pids = readFileSync(scratch(`${fault}.pids`), 'utf8')
    .match(/\d+/g)
    .map(Number);
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 10_000);
}

it('passes its own suite, strictly, and skips nothing but ties', () => {
  const { status, stdout } = boostref(
    'conform',
    '--strict',
    '--json',
    '--',
    ...BOOSTREF,
    'adapter',
  );
  const report = JSON.parse(stdout);
  expect([status, report.verdict, report.failed]).toEqual([0, 'pass', 0]);
  expect(report.passed).toBeGreaterThan(800);
  expect(new Set(report.cases.map(({ reason }) => reason))).toEqual(
    new Set([undefined, 'has too many ties to follow']),
  );
  expect(new Ajv({ strict: false }).validate(reportSchema, report)).toBe(true);
});

it.each([
  ['crash', 'it exited with code 1'],
  ['hang', 'it gave no reply in 5 s'],
  ['flood', 'it flooded standard output'],
  ['chatter', 'anything but replies belongs on standard error'],
  ['nan', 'as strings'],
  ['misnumbered', 'the reply has the id 0'],
  ['empty', 'the reply has none of the outputs "alpha"'],
])('fails one case for a %s, goes on, and leaves no process', async (fault, cause) => {
  const timeout = fault === 'hang' ? '5' : '60';
  const { status, stdout } = boostref('conform', '--json', '--timeout', timeout, ...unruly(fault));
  const { passed, failed, causes } = JSON.parse(stdout);
  expect([status, passed, failed]).toEqual([1, 3, 1]);
  const basis = fault === 'crash' ? 'exception' : 'protocol';
  expect(causes[0].example).toMatchObject({ id: SECOND, fault: { basis } });
  expect(causes[0].example.fault.message).toContain(cause);
  if (fault === 'crash') expect(causes[0].example.fault.stderr).toContain('out of luck');
  await expectNoneLeft(fault);
});

it('leaves no process when it is interrupted', async () => {
  const args = unruly('hang').with(-1, scratch('interrupted.pids'));
  const run = spawn(BOOSTREF[0], [BOOSTREF[1], 'conform', ...args]);
  await vi.waitFor(() => readFileSync(scratch('interrupted.pids')), 60_000);
  run.kill('SIGINT');
  expect(await once(run, 'exit')).toEqual([130, null]);
  await expectNoneLeft('interrupted');
});

it("leads with the equation, and keeps an adapter's text as text", () => {
  const { stdout } = boostref('conform', '--junit', scratch('junit.xml'), ...unruly('wrong'));
  expect(stdout).toContain('First cause: samme/learner-weight');
  expect(stdout).toContain('input     {"error":0.25,"classCount":3,"learningRate":1}');
  expect(stdout).toContain('spec/samme.md#learner-weight');
  expect(stdout).toContain('needed by no case:\n  tpyo');
  const xml = readFileSync(scratch('junit.xml'), 'utf8');
  expect(stdout + xml).not.toContain('\u001b');
  const failures = new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll('failure');
  expect([...failures].map((failure) => failure.parentNode.getAttribute('name'))).toEqual([SECOND]);
});

it('skips known failures, until they are stale', () => {
  writeFileSync(scratch('known.txt'), `\ufeff# not yet\r\n${SECOND} # soon\r\n`);
  const known = ['conform', '--known-failures', scratch('known.txt')];
  expect(boostref(...known, ...unruly('wrong')).status).toBe(0);
  const { status, stdout } = boostref(...known, ...unruly('none'));
  expect([status, stdout]).toEqual([1, expect.stringContaining(`out of the file:\n  ${SECOND}`)]);
});

it('filters cases, and never passes a run that checked nothing', () => {
  expect(boostref('conform', '--skip', 'three-classes', ...unruly('wrong')).status).toBe(0);
  const { status, stdout } = boostref('conform', '--only', 'tree', ...unruly('none'));
  expect([status, stdout]).toEqual([3, expect.stringMatching(/^INCOMPLETE: nothing was checked/)]);
});

it.each([
  [['--only', 'smame', '--', 'true'], 'no case matches the filter "smame"'],
  [['--', 'no-such-program'], 'did not declare itself: it could not be started'],
  [['--', process.execPath, '-p', '1'], 'did not declare itself: the reply must be object'],
  [['--timeout', 'soon', '--', 'true'], 'It must be a number'],
  [['--cases', 'package.json', '--', 'true'], 'package.json is not a golden file'],
  [['--cases', 'LICENSE', '--', 'true'], 'LICENSE is not a golden file'],
])('refuses %j', (args, message) => {
  const { status, stderr } = boostref('conform', ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
