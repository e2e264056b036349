// The command line in a few files. Node takes longer to find and open its hundreds of modules than
// to do a small job.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

/** Writes main.js, the chunks that its commands load, and the licences of all that is in them. */
export async function bundleCommandLine(folder: string): Promise<void> {
  rmSync(`${folder}/chunks`, { recursive: true, force: true });
  // A thread's file lies beside the code that starts it, here as in src/.
  const workers = readdirSync('src/cli', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.worker.ts'))
    .map((path) => ({ in: `src/cli/${path}`, out: `chunks/${basename(path, '.ts')}` }));
  const { metafile } = await build({
    entryPoints: [{ in: 'src/cli/main.ts', out: 'main' }, ...workers],
    outdir: folder,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    metafile: true,
    // Some dependencies load Node's own modules by `require`.
    banner: {
      js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
    },
  });
  const packages = new Set(
    Object.keys(metafile.inputs).flatMap(
      (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
    ),
  );
  writeFileSync(`${folder}/THIRD-PARTY-LICENSES`, [...packages].sort().map(notice).join('\n\n'));
}

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(
    readFileSync(`${folder}/package.json`, 'utf8'),
  ) as Record<string, string>;
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  return [`== ${name} ${version}: ${license}`, ...texts].join('\n\n');
}
