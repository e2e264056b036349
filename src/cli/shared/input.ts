import type { Hash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap, TextDecoder } from 'node:util';
import { BoostrefError, ParameterError, quoted } from '../../model/errors.ts';
import { LIMITS, requireWithin } from '../../model/limits.ts';
import { UsageError } from './exit.ts';
import { beginStage } from './progress.ts';

/** The whole of a UTF-8 file that one string can hold. */
export function readText(path: string, hash?: Hash): string {
  return inFile(path, () =>
    [...textChunks(path, 'modelBytes', 'save it as UTF-8', { hash })].join(''),
  );
}

/** Runs `read`, and puts the file's name before any fault that it finds. */
export function inFile<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw faultIn(path, error);
  }
}

/** The same for an asynchronous `read`. */
export async function inFileAsync<Result>(
  path: string,
  read: () => Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw faultIn(path, error);
  }
}

function faultIn(path: string, error: unknown): unknown {
  if (error instanceof UsageError || error instanceof ParameterError) return error;
  if (error instanceof BoostrefError) return new UsageError(`${path}: ${error.message}`);
  return fileError(error, `cannot read ${path}`);
}

/** An error of the operating system in plain words. Any other error is returned as it is. */
export function fileError(error: unknown, attempt: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason === undefined ? error : new UsageError(`${attempt}: ${reason}`);
}

export interface ReadOptions {
  encoding?: string;
  /** It is given each byte that is read. */
  hash?: Hash;
  /** The label under which a terminal shows how much has been read. */
  stage?: string;
}

/** A file's text, a piece at a time. */
export function textChunks(
  path: string,
  limit: keyof typeof LIMITS,
  advice: string,
  options: ReadOptions = {},
): Generator<string> {
  return decoded(path, byteChunks(path, limit, options), advice, options.encoding);
}

/** A file's bytes, a piece at a time. The path - is standard input. */
export function* byteChunks(
  path: string,
  limit: keyof typeof LIMITS,
  { hash, stage }: ReadOptions,
): Generator<Buffer, void> {
  const file = path === '-' ? standardInput() : openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const reach = stage === undefined ? undefined : beginBytes(stage, size);
    for (let total = 0; ;) {
      requireWithin(limit, Math.max(size, total), 'bytes in such a file');
      const room = Buffer.allocUnsafe(1 << 16);
      const bytes = room.subarray(0, readSync(file, room));
      if (bytes.length === 0) return;
      hash?.update(bytes);
      total += bytes.length;
      reach?.(total);
      yield bytes;
    }
  } finally {
    if (file !== 0) closeSync(file);
  }
}

let isInputTaken = false;

function standardInput(): number {
  if (isInputTaken) throw new UsageError('only one file can be -, the standard input');
  isInputTaken = true;
  return 0;
}

/** Begins a stage that goes through so many bytes. A pipe has no size. */
export function beginBytes(label: string, size: number): (done: number) => void {
  const total = Math.floor(size / 1e6);
  const reach = beginStage(label, total > 0 ? { unit: 'MB', total } : undefined);
  return (done) => {
    reach(done / 1e6);
  };
}

/** The text that the pieces of a file spell. */
export function* decoded(
  path: string,
  chunks: Iterable<Uint8Array>,
  advice: string,
  encoding = 'utf-8',
): Generator<string> {
  const decoder = decoderFor(encoding);
  let isFirst = true;
  try {
    for (const bytes of chunks) {
      if (isFirst) refusePacked(path, bytes);
      isFirst = false;
      yield decoder.decode(bytes, { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new UsageError(`${path} is not ${decoder.encoding.toUpperCase()} text; ${advice}`);
  }
}

/** The first bytes of the files that may stand in for a table's text, in hexadecimal. */
export const SIGNATURES = { gzip: '1f8b08', parquet: '5041523115' };

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return Buffer.from(bytes.subarray(0, 8)).toString('hex').startsWith(signature);
}

/** How the files start that people give in place of text. No encoding would make sense of them. */
const PACKED = new Map([
  [SIGNATURES.gzip, 'is compressed with gzip; unpack it first'],
  ['425a6839314159', 'is compressed with bzip2; unpack it first'],
  ['fd377a585a00', 'is compressed with xz; unpack it first'],
  ['28b52ffd', 'is compressed with Zstandard; unpack it first'],
  ['504b0304', 'is a spreadsheet workbook (xlsx) or a zip archive; save it as CSV, or unpack it'],
  ['d0cf11e0', 'is an Excel workbook (xls); save it as CSV'],
  [SIGNATURES.parquet, 'is a Parquet table, and not the file that belongs here'],
]);

function refusePacked(path: string, start: Uint8Array): void {
  for (const [signature, problem] of PACKED) {
    if (startsWith(start, signature)) throw new UsageError(`${path} ${problem}`);
  }
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new UsageError(`--encoding ${quoted(encoding)} is unknown; try windows-1252 or utf-16le`);
  }
}
