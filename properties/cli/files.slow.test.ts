// The Parquet files in tables/ are homes.csv as pyarrow writes it, in two groups of rows.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, it } from 'vitest';
import { BOOSTREF, boostref, useScratch } from '../programs.ts';

const scratch = useScratch();
const [CSV, SNAPPY, ZSTD] = ['csv', 'snappy.parquet', 'zstd.parquet'].map(
  (kind) => `properties/cli/tables/homes.${kind}`,
);
const [MODEL, PACKED] = [scratch('model.json'), scratch('homes.csv.gz')];
const OPTIONS = ['--target', 'y', '--ignore', 'sold,tags', '--n-estimators', '3'];

beforeAll(() => {
  writeFileSync(PACKED, gzipSync(readFileSync(CSV)));
  expect(boostref('fit', 'gbdt-classifier', CSV, ...OPTIONS, '--out', MODEL).status).toBe(0);
});

it.each([SNAPPY, ZSTD, PACKED])('fits the same model file from the table %#', (path) => {
  const { stdout } = boostref('fit', 'gbdt-classifier', path, ...OPTIONS, '--out', '-');
  expect(stdout).toBe(readFileSync(MODEL, 'utf8'));
});

it.each([SNAPPY, PACKED])("audits on the table %#, and files the file's own SHA-256", (path) => {
  const { verdict, subject } = JSON.parse(boostref('audit', MODEL, path, '--json').stdout);
  const sha256 = createHash('sha256').update(readFileSync(path)).digest('hex');
  expect([verdict, subject.files[1].sha256]).toEqual(['pass', sha256]);
});

it('reads a model that is longer than one piece, with a byte-order mark', () => {
  const options = [...OPTIONS.with(-1, '300'), '--out', '-'];
  const { stdout: text } = boostref('fit', 'forest-regressor', CSV, ...options);
  expect(text.length).toBeGreaterThan(2 ** 17);
  writeFileSync(scratch('forest.json'), `\ufeff${text}`);
  expect(boostref('audit', scratch('forest.json'), CSV).stdout).toMatch(/^PASS/);
});

it('reads the standard input for only one file', () => {
  const input = readFileSync(MODEL);
  const { stderr } = spawnSync(BOOSTREF[0], [BOOSTREF[1], 'predict', '-', '-'], { input });
  expect(String(stderr)).toContain('only one file can be -');
});

it('does not take an option for the name of a file', () => {
  const { status, stderr } = boostref('fit', 'samme', CSV, ...OPTIONS, '--out', '--decimal=comma');
  expect([status, stderr]).toEqual([2, 'error: --out needs a value before --decimal\n']);
});
