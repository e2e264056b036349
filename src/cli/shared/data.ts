// The options that describe a table, and the three ways in which commands read one.
import type { Hash } from 'node:crypto';
import { Option, type Command } from 'commander';
import { ALGORITHMS, ENTRIES, isRanker, type Algorithm } from '../../algorithms/table.ts';
import { counted } from '../../formats/counts.ts';
import type { Unseen } from '../../formats/table/categories.ts';
import type { DecimalMark } from '../../formats/table/cells.ts';
import { readFeatures, readLabelled, readTraining } from '../../formats/table/data.ts';
import type { ColumnRoles, TableData, TableFeatures } from '../../formats/table/data.ts';
import { excerpt, TableError, type Table, type TableSource } from '../../formats/table/table.ts';
import { DataError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { inFile, laterInFile } from './input.ts';
import { tableIn } from './table-file.ts';
import { tell } from './terminal.ts';

export interface FileOptions {
  encoding?: string;
  decimal?: 'point' | 'comma';
  /** It is given the bytes of the file, as they are read. */
  hash?: Hash;
}

export type TrainingOptions = FileOptions & Omit<ColumnRoles, 'decimal'>;

export type FeatureOptions = FileOptions & Pick<ColumnRoles, 'offset'>;

export type LabelledOptions = FileOptions &
  Partial<Pick<ColumnRoles, 'target' | 'weight' | 'group' | 'offset' | 'extra'>>;

/** A table that was read from a file. */
export interface Source {
  path: string;
  table: Table;
}

/** Adds --encoding and --decimal. */
export function addFileOptions(command: Command): Command {
  const decimal = new Option('--decimal <mark>', 'the decimal mark, where the table leaves doubt');
  return command
    .option('--encoding <name>', "the table's text encoding, such as windows-1252 (default: utf-8)")
    .addOption(decimal.choices(['point', 'comma']));
}

/** Adds the options that `readTrainingData` takes. */
export function addTrainingOptions(command: Command): Command {
  const rankers = ALGORITHMS.filter(isRanker).join(', ');
  const offsetTakers = ALGORITHMS.filter((name) => ENTRIES[name].takesOffsets).join(', ');
  command
    .requiredOption('--target <column>', 'the column to predict')
    .option('--weight <column>', "the column of each row's weight")
    .option('--group <column>', `for ${rankers}, the column that names each row's query`)
    .option(
      '--offset <column>',
      `for ${offsetTakers}, a column to add to each row's raw score, such as the logarithm of an exposure`,
    )
    .option('--ignore <a,b>', 'columns that are not features, such as an id', names)
    .option('--text <a,b>', 'columns that are text even where they look like numbers', names);
  return addFileOptions(command);
}

/** Adds the options that `readFeatureData` takes. */
export function addFeatureOptions(command: Command): Command {
  command.option(
    '--offset <column>',
    "the column of offsets (default: the model's, if it has one)",
  );
  return addFileOptions(command);
}

/** Adds the options that `readLabelledData` takes. */
export function addLabelledOptions(command: Command): Command {
  command
    .option('--target <column>', "the column of true values (default: the model's target)")
    .option('--weight <column>', "the column of each row's weight")
    .option('--group <column>', "for a ranker, the column of queries (default: the model's group)");
  return addFeatureOptions(command);
}

/** Training data for an algorithm. */
export function readTrainingData(
  path: string,
  algorithm: Algorithm,
  options: TrainingOptions,
): Promise<TableData & Source> {
  return read(path, options, (text, decimal) =>
    readTraining(text, algorithm, { ...options, decimal }),
  );
}

/** A model's features, with targets and weights. */
export async function readLabelledData(
  path: string,
  model: Model,
  options: LabelledOptions,
): Promise<TableData & Source> {
  const source = await read(path, options, (text, decimal) =>
    readLabelled(text, model, { ...options, decimal }),
  );
  tellUnseen(path, model, source.unseen);
  return source;
}

/** A model's features, and any offsets. */
export async function readFeatureData(
  path: string,
  model: Model,
  options: FeatureOptions,
): Promise<TableFeatures & Source> {
  const source = await read(path, options, (text, decimal) =>
    readFeatures(text, model, { offset: options.offset, decimal }),
  );
  tellUnseen(path, model, source.unseen);
  return source;
}

function tellUnseen(path: string, { encodings }: Model, unseen: Unseen[]): void {
  for (const { column, count, example } of unseen) {
    const isCoded = encodings?.find((encoding) => encoding.column === column)?.kind === 'codes';
    const rule = isCoded ? 'a missing value' : 'none of the known ones';
    tell(
      `Note: in ${path}, the column ${excerpt(column)} has ${counted(count, 'cell')} of a category that training never saw, such as ${excerpt(example)}. Such a category counts as ${rule}.`,
    );
  }
}

/** Runs library code on a table's data, so that its errors name the file and the file's own rows. */
export function located<Result>({ path, table }: Source, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    return inFile(path, () => {
      if (!error.cell || error instanceof TableError) throw error;
      throw new TableError(table, error.problem, error.cell);
    });
  }
}

function read<Result>(
  path: string,
  { encoding, decimal, hash }: FileOptions,
  reader: (source: TableSource, decimal?: DecimalMark) => Result,
): Promise<Result & { path: string }> {
  const mark = decimal && ({ point: '.', comma: ',' } as const)[decimal];
  return laterInFile(path, async () => ({
    ...reader(await tableIn(path, { encoding, hash }), mark),
    path,
  }));
}

/** Names parted by commas, with quotes around one that holds a comma. The option may be repeated. */
export function names(list: string, earlier: string[] = []): string[] {
  const given = list.match(/\s*"[^"]*"|[^,]+/g) ?? [];
  return [...earlier, ...given.map((name) => name.trim().replace(/^"(.*)"$/s, '$1'))];
}
