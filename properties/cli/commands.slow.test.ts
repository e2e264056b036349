import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Ajv } from 'ajv';
import { beforeAll, expect, it } from 'vitest';
import auditSchema from '../../spec/schemas/audit.schema.json' with { type: 'json' };
import { parseModel, predict, readFeatures } from '../../src/index.ts';
import { BOOSTREF, boostref, useScratch } from '../programs.ts';

const scratch = useScratch();
const DIABETES = 'golden/data/diabetes.csv';
const MODEL = scratch('model.json');
const FIT = ['fit', 'gbdt-regressor', DIABETES, '--target', 'target', '--n-estimators', '20'];

function file(name, content) {
  writeFileSync(scratch(name), content);
  return scratch(name);
}

const shell = (script, ...args) =>
  spawnSync('bash', ['-c', script, 'bash', ...BOOSTREF, ...args], { encoding: 'utf8' });

beforeAll(() => {
  expect(boostref(...FIT, '--out', MODEL)).toMatchObject({ status: 0, stdout: '' });
});

it("predicts the library's numbers, to the bit", () => {
  const model = parseModel(readFileSync(MODEL, 'utf8'));
  const [header, ...lines] = boostref('predict', MODEL, DIABETES).stdout.trimEnd().split('\n');
  expect(header).toBe('prediction');
  const { features } = readFeatures(readFileSync(DIABETES, 'utf8'), model);
  expect(lines.map(Number)).toEqual(predict(model, features));
});

it("reads the model's offsets in every command, and stops without them", () => {
  const data = file('costs.csv', 'x,time,y\n0,0,2\n0,1,2\n0,2,2\n');
  const model = scratch('costs.json');
  const options = [
    '--target',
    'y',
    '--offset',
    'time',
    '--loss',
    'tweedie',
    '--tweedie-variance-power',
    '1.2',
  ];
  expect(boostref('fit', 'gbdt-regressor', data, ...options, '--out', model).status).toBe(0);
  const raw = boostref('predict', model, data, '--output', 'raw')
    .stdout.trimEnd()
    .split('\n')
    .slice(1)
    .map(Number);
  raw.forEach((score, time) => expect(score - raw[0]).toBeCloseTo(time, 12));
  expect(boostref('score', model, data).stdout).toContain('deviance');
  expect(boostref('audit', model, data).status).toBe(0);
  const without = file('timeless.csv', 'x,y\n0,2\n');
  for (const [command, ...more] of [
    ['predict'],
    ['score'],
    ['audit'],
    ['report', '--out', scratch('costs.html')],
  ]) {
    const stderr = expect.stringContaining('no column "time"');
    expect(boostref(command, model, without, ...more)).toMatchObject({ status: 2, stderr });
  }
});

it('writes a column for each class, with formulas as text', () => {
  const data = file('labels.csv', 'x,y\n0,=cmd()\n1,b\n');
  boostref('fit', 'tree-classifier', data, '--target', 'y', '--out', scratch('labels.json'));
  const output = (kind) =>
    boostref('predict', scratch('labels.json'), data, '--output', kind).stdout;
  expect(output('proba')).toBe(`"'=cmd()",b\n1,0\n0,1\n`);
  expect(output('leaves')).toBe('tree_1\n1\n2\n');
  expect(JSON.parse(boostref('score', scratch('labels.json'), data, '--json').stdout)).toEqual({
    rows: 2,
    accuracy: 1,
    logLoss: 0,
  });
});

it('gives each verdict of the audit its exit code, and JSON that fits the schema', () => {
  const after = (change) => {
    const model = JSON.parse(readFileSync(MODEL, 'utf8'));
    change(model);
    const path = file('changed.json', JSON.stringify(model));
    const { status, stdout } = boostref('audit', path, DIABETES, '--target', 'target', '--json');
    expect(new Ajv({ strict: false }).validate(auditSchema, JSON.parse(stdout))).toBe(true);
    return [JSON.parse(stdout).verdict, status];
  };
  expect(after(() => undefined)).toEqual(['pass', 0]);
  expect(after((model) => (model.start[0] += 1))).toEqual(['fail', 1]);
  expect(after((model) => delete model.parameters.maxDepth)).toEqual(['incomplete', 3]);
});

it("files an audit with each file's SHA-256, a pipe's too, and never over an input", () => {
  const page = scratch('audit.html');
  const options = ['--target', 'target', '--json', '--html', page];
  const { stdout } = shell(`cat ${DIABETES} | "$@"`, 'audit', MODEL, '-', ...options);
  const [model, data] = [MODEL, DIABETES].map((path) =>
    createHash('sha256').update(readFileSync(path)).digest('hex'),
  );
  expect(JSON.parse(stdout).subject).toMatchObject({
    options: { '--target': 'target' },
    files: [
      { role: 'model', name: MODEL, sha256: model },
      { role: 'data', name: '-', sha256: data },
    ],
  });
  expect(readFileSync(page, 'utf8')).toMatch(new RegExp(`${model}[^]*${data}`));
  expect(boostref('audit', MODEL, DIABETES, '--html', MODEL)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--html .* would overwrite/),
  });
});

it("takes a bare array's columns in their order, and fails a departure under --strict", () => {
  const examples = JSON.parse(readFileSync('golden/audits/scikit-learn-departures.json', 'utf8'));
  const model = file('scikit.json', JSON.stringify(examples['zero-residual'].model));
  const args = [
    'audit',
    model,
    file('named.csv', 'label,size\n0,0\n0,1\n10,2\n'),
    '--target',
    'label',
  ];
  expect(boostref(...args)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^DEPARTS/) });
  expect(boostref(...args, '--strict').status).toBe(1);
});

const fitting =
  (algorithm, csv, ...options) =>
  () => [...['fit', algorithm, file('bad.csv', csv), '--target', 'y', '--out', MODEL], ...options];
const TWO = 'x,y\n0,0\n1,1\n';

it.each([
  ['bad.csv: the table has no rows', fitting('samme', 'x,y\n')],
  ['only one class', fitting('samme', 'x,y\n0,1\n')],
  ['row 3, column "x": the value is infinite', fitting('samme', 'x,y\n0,0\ninf,1\n')],
  ['row 2 has one cell', fitting('samme', 'x,y\n0\n1,1\n')],
  ['is not UTF-8 text', fitting('samme', Buffer.from('x,y\n0,é\n1,a\n', 'latin1'))],
  ['the gzip file is damaged', fitting('samme', gzipSync(TWO).subarray(0, 20))],
  ['is compressed with gzip', () => ['score', file('packed.json', gzipSync('{}')), DIABETES]],
  [
    'would take about',
    () => [...FIT.with(1, 'forest-regressor').with(-1, '100000'), '--out', MODEL],
  ],
  ['is a spreadsheet workbook', fitting('samme', Buffer.from('PK\x03\x04\x14\0\xff', 'latin1'))],
  ['the Parquet file is damaged', fitting('samme', Buffer.from('PAR1\x15\x04\xff', 'latin1'))],
  ['the limit is 1,000,000', fitting('forest-regressor', TWO, '--n-estimators', '10000000000')],
  ['the limit is 1,000,000', fitting('gbdt-regressor', TWO, '--n-estimators', '10000000000')],
  ['could not be started', () => ['conform', '--', `${file('plain', '')}/adapter`]],
  ['--learning-rate cannot be -1', fitting('samme', TWO, '--learning-rate', '-1')],
  ['--subsample is not a parameter of samme', fitting('samme', TWO, '--subsample', '0.5')],
  ['needs two classes', fitting('three-learner', `${TWO}2,2\n`)],
  ['--group is needed', fitting('lambdamart', TWO)],
  ['there is no column "q"', fitting('lambdamart', TWO, '--group', 'q')],
  ['row 2, column "y": the relevance -1', fitting('lambdamart', 'q,x,y\na,0,-1\n', '--group', 'q')],
  ['--n-neighbors cannot be 5', fitting('region-boost', TWO)],
  ['not valid JSON', () => ['predict', file('cut.json', '{"format":'), DIABETES]],
  ['no such file', () => ['score', MODEL, scratch('absent.csv')]],
  ['there is no column "age"', () => ['audit', MODEL, 'golden/data/iris.csv']],
  ['has no probabilities', () => ['predict', MODEL, DIABETES, '--output', 'proba']],
  ['would overwrite the input', () => ['report', MODEL, DIABETES, '--out', MODEL]],
])('exits 2 with "%s", and loses nothing', (message, args) => {
  const before = readFileSync(MODEL, 'utf8');
  const { status, stdout, stderr } = boostref(...args());
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(message);
  expect(readFileSync(MODEL, 'utf8')).toBe(before);
});

it('never overwrites its input under another name', () => {
  symlinkSync(file('kept.csv', TWO), scratch('link.json'));
  const args = [
    'fit',
    'samme',
    scratch('kept.csv'),
    '--target',
    'y',
    '--out',
    scratch('link.json'),
  ];
  expect(boostref(...args).status).toBe(2);
  expect(readFileSync(scratch('kept.csv'), 'utf8')).toBe(TWO);
});

it('keeps the old file whole when there is no room for the new one', () => {
  const { status, stderr } = shell(
    'ulimit -f 4; exec "$@"',
    ...FIT,
    '--out',
    file('old.json', 'old'),
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining('cannot write')]);
  expect(readFileSync(scratch('old.json'), 'utf8')).toBe('old');
  expect(readdirSync(scratch()).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

it('keeps the old file whole when it is interrupted', async () => {
  const args = [...FIT.with(2, '-').with(-1, '1000000'), '--out', file('old.json', 'old')];
  const run = spawn(BOOSTREF[0], [BOOSTREF[1], ...args]);
  // More than a pipe holds, so the command is running by the time that it is all taken.
  const csv = readFileSync(DIABETES, 'utf8');
  await once(run.stdin.end(csv + csv.slice(csv.indexOf('\n') + 1).repeat(50)), 'finish');
  run.kill('SIGINT');
  expect(await once(run, 'exit')).toEqual([null, 'SIGINT']);
  expect(readFileSync(scratch('old.json'), 'utf8')).toBe('old');
});

it.each(['SIGINT', 'SIGTERM'])('leaves no temporary file after a %s during the save', (signal) => {
  // The signal comes just as the temporary file has been written.
  const interrupter = file(
    'interrupt.cjs',
    `const fs = require('node:fs');
    const rename = fs.renameSync;
    fs.renameSync = (...paths) => (process.kill(process.pid, '${signal}'), rename(...paths));
    require('node:module').syncBuiltinESMExports();`,
  );
  const args = ['--require', interrupter, BOOSTREF[1], ...FIT, '--out', file('old.json', 'old')];
  expect(spawnSync(BOOSTREF[0], args).signal).toBe(signal);
  expect(readdirSync(scratch()).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  expect(readFileSync(scratch('old.json'), 'utf8')).toBe(readFileSync(MODEL, 'utf8'));
});

it('tells of categories that training never saw, apart from the predictions', () => {
  const data = file('woods.csv', 'wood,y\nash,1\nelm,2\n');
  boostref('fit', 'tree-regressor', data, '--target', 'y', '--out', scratch('woods.json'));
  const run = boostref('predict', scratch('woods.json'), file('new.csv', 'wood\nAsh\noak\nfir\n'));
  expect(run).toMatchObject({ status: 0, stdout: 'prediction\n1\n2\n2\n' });
  expect(run.stderr).toMatch(/"wood" has 2 cells .* never saw, such as "oak"/);
});

it('is quiet when its reader stops early', () => {
  const csv = readFileSync(DIABETES, 'utf8');
  const long = file('long.csv', csv + csv.slice(csv.indexOf('\n') + 1).repeat(100));
  const run = shell('set -o pipefail; "$@" | head -n 1', 'predict', MODEL, long);
  expect(run).toMatchObject({ status: 0, stdout: 'prediction\n', stderr: '' });
});

it.each(['fit', 'predict', 'score', 'audit', 'import', 'conform', 'explain', 'report'])(
  'has help with an example for %s',
  (command) => {
    const { status, stdout } = boostref(command, '--help');
    expect([status, stdout]).toEqual([0, expect.stringContaining(`\n  boostref ${command} `)]);
  },
);
