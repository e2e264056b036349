// What the readers of other libraries' files share. See docs/xgboost-lightgbm.md.
import { ParameterError, quoted } from '../../model/errors.ts';
import { FORMAT, type Label } from '../../model/header.ts';
import type { Precision } from '../../model/precision.ts';
import type {
  SecondOrderModel,
  SecondOrderRound,
  SecondOrderTree,
  UnsupportedSetting,
} from '../../model/second-order.ts';
import { checkModel } from '../../formats/model-file.ts';
import { withBins } from './bins.ts';
import { textCategories } from './categories.ts';
import { requireCount, type Field } from './field.ts';
import type { Native } from './native.ts';
import { dataPrecisionOf } from './precision.ts';

/** What a library's file does not say. Each overrides what the exporter recorded in the file. */
export interface ImportOptions {
  /** JSON text: for each feature, the list of its bin edges, as the library holds them. */
  bins?: string;
  /** The labels, in the order of the library's classes 0, 1, … */
  classes?: Label[];
  features?: string[];
  target?: string;
  /** The name of the column of offsets, if the model was trained with any. */
  offset?: string;
  /** The kind of number in which the features were given to the library. */
  precision?: Precision;
}

/** The most features that a file may claim. */
export const MOST_FEATURES = 1_000_000;

/**
 * The settings that are in use, each with the most that it hides from an audit. One that only draws
 * rows, and perhaps raises their weights, hides the `sample`.
 */
export function settingsInUse(
  table: [isUsed: boolean, setting: string, hides: UnsupportedSetting['hides'] | 'sample'][],
): UnsupportedSetting[] {
  return table
    .filter(([isUsed]) => isUsed)
    .map(([, setting, hides]) =>
      hides === 'sample' ? { setting, hides: 'rows', reweighs: true } : { setting, hides },
    );
}

/** A file lists its trees round by round, and within a round by class. */
export function inRounds(trees: SecondOrderTree[], scoreCount: number): SecondOrderRound[] {
  return Array.from({ length: Math.ceil(trees.length / scoreCount) }, (_, round) => ({
    trees: trees.slice(round * scoreCount, (round + 1) * scoreCount),
  }));
}

/**
 * How many of the first rounds may have had other settings: all, if the exporter found that its
 * settings do not give the model again, and else those beyond the number last asked for.
 */
export function uncertainRoundsOf(record: Field, found: number, asked = found): number | undefined {
  const isRepeatable = record.at('isRepeatable').optional?.flag() ?? true;
  const count = isRepeatable ? found - asked : found;
  return count > 0 ? count : undefined;
}

/** The name of the column of offsets. No library's own file shows whether there were any. */
export function offsetIn(record: Field, options: ImportOptions): string | undefined {
  return options.offset ?? record.at('offset').optional?.text();
}

/** The checked model, from a library's file and all that is known besides. */
export function assembled(native: Native, options: ImportOptions): SecondOrderModel {
  const { library, record, parameters, start, rounds, categorical } = native;
  const { features, classes, target, unnamed } = namesOf(native, options);
  const texts = textCategories(native.categories);
  const encodings = [...texts].map(([feature, categories]) => ({
    kind: 'codes',
    column: features[feature],
    categories,
    unknown: native.unknownCategory,
  }));
  // A split lists a DataFrame's numeric categories by value, and any others by code.
  const truncated = categorical.filter((j) => texts.has(j) || !native.categories.has(j));
  const fields = {
    ...FORMAT,
    algorithm: 'second-order',
    library,
    libraryVersion: native.libraryVersion,
    features,
    encodings: unlessEmpty(encodings),
    categorical: unlessEmpty(categorical),
    truncated: unlessEmpty(truncated),
    dataPrecision: dataPrecisionOf(native, options.precision),
    missingValue: native.missingValue,
    target,
    offset: offsetIn(record, options),
    group: parameters.pairs && 'group',
    classes,
    classWeights: record.at('classWeights').optional?.value,
    unnamed: unlessEmpty(unnamed),
    parameters,
    unsupported: unlessEmpty([...native.unsupported, ...recordedSettings(record)]),
    start,
    rounds,
    unusedRounds: unlessEmpty(native.unusedRounds ?? []),
  };
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  const model = checkModel(Object.fromEntries(present)) as SecondOrderModel;
  return withBins(model, native, options.bins);
}

/** The ways to train that only the exporter sees, such as offsets. Each changes every derivative. */
function recordedSettings(record: Field): UnsupportedSetting[] {
  const settings = record.at('unsupported').optional?.list() ?? [];
  return settings.map((setting) => ({ setting: setting.text(), hides: 'rows' }));
}

function namesOf(
  { record, classCount, labels, features: own, areUnnamed }: Native,
  options: ImportOptions,
): { features: unknown[]; classes?: unknown[]; target: string; unnamed: string[] } {
  const recorded = (name: string): unknown[] | undefined =>
    record
      .at(name)
      .optional?.list()
      .map(({ value }) => value);
  const features = options.features ?? recorded('features');
  const classes = options.classes ?? recorded('classes') ?? labels;
  const target = options.target ?? record.at('target').optional?.text();
  requireCount('feature names', features, own.length, 'features');
  refuseReordering(options.features ?? [], areUnnamed ? [] : own);
  requireCount('class labels', classes, classCount ?? 0, 'classes');
  const isUnnamed = {
    features: areUnnamed && !features,
    classes: classCount !== undefined && !classes,
  };
  return {
    features: features ?? own,
    classes: classCount === undefined ? undefined : (classes ?? [...Array(classCount).keys()]),
    target: target ?? 'target',
    unnamed: Object.entries(isUnnamed).flatMap(([name, isSo]) => (isSo ? [name] : [])),
  };
}

/** Given names replace the file's one by one. They move no feature. */
function refuseReordering(given: readonly string[], own: string[]): void {
  const moved = given.find((name, j) => name !== own[j] && own.includes(name));
  if (moved === undefined) return;
  throw new ParameterError(
    'features',
    `must keep the model's order, in which ${quoted(moved)} is feature ${own.indexOf(moved) + 1}; a table's columns are found by name, in any order`,
  );
}

function unlessEmpty<Entry>(list: Entry[]): Entry[] | undefined {
  return list.length > 0 ? list : undefined;
}
