// Lets Node 20 import TypeScript itself. Vitest's own loader turns each imported name into a getter,
// and tsx names each closure as it is made; both slow the tests down.
import { readFile } from 'node:fs/promises';
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { transform } from 'esbuild';

// Node loads this file once more, on the thread that runs `load`.
if (isMainThread) register(import.meta.url);

export async function load(url, context, nextLoad) {
  if (!url.endsWith('.ts')) return nextLoad(url, context);
  const sourcefile = fileURLToPath(url);
  const options = { loader: 'ts', sourcemap: 'inline', sourcesContent: false, sourcefile };
  const { code } = await transform(await readFile(sourcefile), options);
  return { format: 'module', source: code, shortCircuit: true };
}
