import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import { toCommonJs } from './bundle/commonjs';
import { directImports } from './bundle/direct-imports';
import { formatThirdPartyNotices } from './bundle/notices';
import { usedIcons } from './bundle/used-icons';

const NODE_ENTRIES = {
  cli: 'src/cli/main.ts',
  extension: 'src/extension/main.ts',
  server: 'src/server/main.ts',
  'language-client': 'src/extension/language/client.ts',
  uninstall: 'src/extension/uninstall.ts',
  re2js: 're2js',
  yaml: './node_modules/yaml/browser/index.js',
  unbash: 'unbash',
};

/** For the debugger. A package is built without them. */
const sourcemap = process.argv.includes('--sourcemap') && 'inline';

const shared = {
  bundle: true,
  minify: !sourcemap,
  sourcemap,
  write: false,
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

/** Every bundle requires these from a file of their own, and the first two only on first use. */
const separateLibraries: Plugin = {
  name: 'separate-libraries',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(re2js|yaml|unbash)$/ }, ({ kind, path }) =>
      kind === 'entry-point' ? null : { path: `./${path}.js`, external: true },
    ),
};

const nodeBundles = {
  ...shared,
  entryPoints: NODE_ENTRIES,
  outdir: 'dist',
  platform: 'node',
  target: 'node20',
  // What is reached only through import() gets a file of its own, so start-up never parses it.
  splitting: true,
  format: 'esm',
  external: ['vscode', './server.js', './run-check.js'],
  plugins: [separateLibraries, directImports],
  // Only UTF-8 and UTF-16 are read, so the tables of East Asian encodings aren't needed.
  alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js' },
  // jsonc-parser's CommonJS build hides its imports from a bundler.
  mainFields: ['module', 'main'],
} satisfies BuildOptions;

/** `check` runs no hook, so its bundle needs no copy of the replay code that systems load on demand. */
const withoutReplay: Plugin = {
  name: 'without-replay',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/(replay|diff)\// }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : null,
    ),
};

/** A library that is loaded on demand already has a file, which the other bundles made. */
function reuseLibraries({ outputs }: Metafile): Plugin {
  const findFile = (library: string): string | undefined =>
    Object.keys(outputs).find((path) =>
      outputs[path]?.entryPoint?.includes(`node_modules/${library}/`),
    );
  return {
    name: 'reuse-libraries',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^[^.]/ }, ({ kind, path }) => {
        const file = kind === 'dynamic-import' && findFile(path);
        return file ? { path: `./${basename(file)}`, external: true } : null;
      }),
  };
}

const checkBundle = {
  ...nodeBundles,
  entryPoints: ['src/cli/run-check.ts'],
  chunkNames: 'check-[name]-[hash]',
} satisfies BuildOptions;

const webviewBundles = {
  ...shared,
  entryPoints: ['src/webview/*.entry.ts'],
  outdir: 'dist/webview',
  target: 'es2022',
  plugins: [usedIcons()],
} satisfies BuildOptions;

async function main(): Promise<void> {
  const [node, webview] = await Promise.all([build(nodeBundles), build(webviewBundles)]);
  const plugins = [...nodeBundles.plugins, withoutReplay, reuseLibraries(node.metafile)];
  const check = await build({ ...checkBundle, plugins });
  const files = [
    ...(await toCommonJs(node.outputFiles, node.metafile, shared)),
    ...(await toCommonJs(check.outputFiles, check.metafile, shared)),
    ...webview.outputFiles,
    {
      path: 'dist/THIRD-PARTY-NOTICES.txt',
      contents: formatThirdPartyNotices([node.metafile, webview.metafile]),
    },
  ];
  rmSync('dist', { recursive: true, force: true });
  for (const { path, contents } of files) {
    const isProgram = typeof contents === 'string' && contents.startsWith('#!');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents, { mode: isProgram ? 0o755 : 0o644 });
  }
}

main().catch((error: Error) => {
  // esbuild has printed its own errors.
  if (!('errors' in error)) console.error(error);
  process.exitCode = 1;
});
