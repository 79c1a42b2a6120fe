import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';

const ENGINE_IMPORT = /^import \{([^}]*)\} from '(\.[./]*\/engine\/(?:[\w/]+\/)?index)';/gm;
const REEXPORT = /^export \{([^}]*)\} from '(.+)';/gm;

/**
 * Points the fronts' imports past the engine's index files. esbuild gives a bundle every file that
 * such an index reaches, so `hookbench check` would also load the code of every other command.
 */
export const directImports: Plugin = {
  name: 'direct-imports',
  setup: (bundler) =>
    bundler.onLoad({ filter: /[\\/]src[\\/](cli|server|extension)[\\/].*\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8').replace(
        ENGINE_IMPORT,
        (statement, names: string, index: string) =>
          // The line breaks stay, so that source maps still point at the right lines.
          rewriteImport(names, join(dirname(path), `${index}.ts`)) + statement.replace(/.+/g, ''),
      ),
    })),
};

function rewriteImport(names: string, index: string): string {
  const sources = new Map(
    [...readFileSync(index, 'utf8').matchAll(REEXPORT)].flatMap(([, exported = '', source = '']) =>
      listValues(exported).map((name) => [name, join(dirname(index), source)]),
    ),
  );
  return listValues(names)
    .map((name) => `import { ${name} } from ${JSON.stringify(sources.get(name) ?? index)};`)
    .join('');
}

function listValues(names: string): string[] {
  return names
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name !== '' && !name.startsWith('type '));
}
