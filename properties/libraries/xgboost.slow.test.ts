import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { importXgboost, rawScores, readFeatures } from '../../src/index.ts';
import { boostref, useScratch } from '../programs.ts';
import {
  auditOf,
  configOf,
  fixture,
  imported,
  rawScoresOf,
  releases,
  TABLES,
  withoutExporter,
} from './fixtures.ts';

const scratch = useScratch();
const every = (recipe: string) => releases('xgboost', recipe);
const bare = (version: string, recipe: string) =>
  withoutExporter(fixture('xgboost', version, recipe));

describe('the rounds of a file', () => {
  it.each(['a stopped estimator', 'a stopped Booster', 'continued after a stop'].flatMap(every))(
    'predict as $recipe of $version does, without the exporter too',
    (one) => expect(rawScoresOf(withoutExporter(one))).toEqual(one.rawScores),
  );

  it('can be chosen, and none is lost', () => {
    const sizes = (recipe, rounds) => {
      const model = imported(bare('3.4.2', recipe), { rounds });
      return [model.rounds.length, model.unusedRounds?.length];
    };
    expect(sizes('a stopped Booster', 'best')).toEqual([1, 2]);
    expect(sizes('a stopped estimator', 'all')).toEqual([3, undefined]);
    expect(() => sizes('regression', 'best')).toThrow('has no best round');
  });

  it.each(every('hidden rounds'))(
    'are replayed where best_iteration of $version hides them',
    (one) => {
      expect(imported(one).rounds).toHaveLength(2);
      expect(new Set(auditOf(one).findings.map(({ round }) => round))).toEqual(new Set([3, 4]));
    },
  );

  it.each([
    ['a stopped estimator', "It predicts with rounds 1 to 1 of the file's 3, up to the best one"],
    ['a stopped Booster', 'It predicts with every round in the file; --rounds best stops'],
    ['regression', 'It predicts with every round in the file.'],
  ])('are named by the command: %s', (recipe, words) => {
    writeFileSync(scratch('xgb.json'), bare('3.4.2', recipe).file);
    const run = boostref('import', 'xgboost', scratch('xgb.json'), '--out', scratch('model.json'));
    expect(run).toMatchObject({ status: 0, stderr: expect.stringContaining(words) });
  });
});

describe('without the exporter', () => {
  it.each([
    ['1.7.6', 'numeric categories', [1, 2, 3], 'only their codes'],
    ['2.1.4', 'numeric categories', [1, 2, 3], 'only their codes'],
    ['2.1.4', 'codes', 'codes', 'only their codes'],
    ['3.1.3', 'towns', ['Bern', 'Genève', 'Zürich'], 'not all ASCII'],
    ['3.2.0', 'towns', ['Bern', 'Genève', 'Zürich'], 'not all ASCII'],
  ])('%s with %s is refused until they are given', (version, recipe, kind, why) => {
    const one = bare(version, recipe);
    expect(() => imported(one)).toThrow(new RegExp(`"kind".*${why}.*--categories`));
    const model = imported(one, { categories: JSON.stringify({ kind }) });
    expect(rawScoresOf(one, model)).toEqual(one.rawScores);
  });

  it.each([
    ['3.4.2', 'towns'],
    ['3.2.0', 'spaced categories'],
    ['3.2.0', 'large categories'],
    ['1.4.2', 'missing=-999'],
    ['1.7.6', 'missing=-999'],
    ['1.7.6', 'missing=inf'],
  ])('the file of %s is enough for %s', (version, recipe) => {
    const one = bare(version, recipe);
    expect(rawScoresOf(one)).toEqual(one.rawScores);
  });

  it.each(['Infinity', '-1', '0.5', '99'])('refuses a category that starts at byte %s', (start) => {
    const one = bare('3.4.2', 'towns');
    const file = one.file.replace('"offsets":[0,', `"offsets":[${start},`);
    expect(() => imported({ ...one, file })).toThrow('offsets[0] must be a whole number');
  });

  it('takes the missing value and the categories from the command line', () => {
    writeFileSync(scratch('towns.json'), bare('2.1.4', 'towns').file);
    writeFileSync(scratch('kinds.json'), '{"kind": ["Bern", "Genève", "Zürich"]}');
    const options = ['--categories', scratch('kinds.json'), '--missing', '-999'];
    const out = scratch('towns.model.json');
    expect(
      boostref('import', 'xgboost', scratch('towns.json'), ...options, '--out', out).status,
    ).toBe(0);
    expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject({
      missingValue: -999,
      encodings: [{ column: 'kind', categories: ['Bern', 'Genève', 'Zürich'] }],
    });
  });

  it('refuses a missing value that is the code of a numeric category', () => {
    expect(() => imported(bare('3.4.2', 'numeric categories'), { missing: 0 })).toThrow(
      'missing=0',
    );
  });

  it.each(['reloaded and evaluated', 'continued with new settings'].flatMap(every))(
    'the configuration of $version, $recipe, accuses nobody',
    (one) => {
      const model = imported(withoutExporter(one), { config: configOf(one) });
      expect(auditOf(one, model)).toMatchObject({ verdict: 'incomplete', findings: [] });
    },
  );

  it.each(every('default settings'))(
    'the default settings of $version explain no edited leaf',
    (one) => {
      const model = imported(withoutExporter(one), { config: configOf(one) });
      expect(model.parameters.unconfirmed).toBe('defaults');
      model.rounds[0].trees[0].nodes.at(-1).value += 5;
      expect(auditOf(one, model).findings[0]).toMatchObject({
        equation: 'second-order/leaf',
        round: 1,
      });
    },
  );

  it.each([
    [bare('3.4.2', 'missing=-999'), [], ['--missing', '--precision']],
    [bare('3.4.2', 'missing=-999'), ['--missing', '-999'], ['--precision']],
    [bare('3.4.2', 'float16'), ['--precision', 'float16'], ['--missing']],
    [fixture('xgboost', '3.4.2', 'regression'), [], []],
  ])('the command says what it assumed: %#', ({ file }, given, named) => {
    writeFileSync(scratch('xgb.json'), file);
    const out = ['--out', scratch('model.json')];
    const { stderr } = boostref('import', 'xgboost', scratch('xgb.json'), ...given, ...out);
    expect(stderr.match(/--missing|--precision/g) ?? []).toEqual(named);
  });

  it('takes the labels that an estimator of 1.4 encoded by itself', () => {
    const one = bare('1.4.2', 'two classes');
    expect(imported(one).unnamed).toEqual(['classes']);
    const file = one.file.replaceAll('[0, 1]', String.raw`[\"no\", \"yes\"]`);
    expect(importXgboost(file).classes).toEqual(['no', 'yes']);
  });

  it('reads a file with no names or types of features, as 1.4 writes for an array', () => {
    const one = bare('1.4.2', 'regression');
    const file = JSON.parse(one.file);
    delete file.learner.feature_types;
    expect(rawScoresOf(one, importXgboost(JSON.stringify(file)))).toEqual(one.rawScores);
    delete file.learner.feature_names;
    expect(rawScoresOf(one, importXgboost(JSON.stringify(file)))).toEqual(one.rawScores);
  });
});

it.each([
  [
    'a tree beyond the count',
    (model) => model.trees.push({ ...model.trees[0], id: 2 }),
    'num_trees must be 3',
  ],
  ['trees out of order', (model) => model.trees.reverse(), 'id must be 0'],
  [
    'nodes below a leaf',
    (model) => (model.trees[0].left_children[0] = -1),
    'every node is reached',
  ],
])('refuses a file with %s', (_, change, words) => {
  const file = JSON.parse(bare('3.4.2', 'regression').file);
  change(file.learner.gradient_booster.model);
  expect(() => importXgboost(JSON.stringify(file))).toThrow(words);
});

it.each(every('missing=inf'))('reads "inf" in a table as missing, as $version does', (one) => {
  const model = imported(one);
  const { features } = readFeatures(TABLES.infinity.unseen, model);
  expect(rawScores(model, features)).toEqual(one.rawScores);
});
