import { basename, resolve } from 'node:path';
import { transform, type Metafile, type OutputFile, type TransformOptions } from 'esbuild';

/** esbuild offers a split-off CommonJS library as a default export, which hides its names. */
const UNWRAP = 'module.exports = module.exports.default;';

/** esbuild splits code only into ES modules, and an editor loads an extension as CommonJS. */
export function toCommonJs(
  files: OutputFile[],
  { inputs, outputs }: Metafile,
  { minify, sourcemap }: Pick<TransformOptions, 'minify' | 'sourcemap'>,
): Promise<{ path: string; contents: string }[]> {
  const wrapped = Object.entries(outputs)
    .filter(([, { entryPoint }]) => entryPoint && inputs[entryPoint]?.format === 'cjs')
    .map(([path]) => resolve(path));

  return Promise.all(
    files.map(async ({ path, text }) => {
      const { code } = await transform(text, {
        minify,
        sourcemap,
        sourcefile: basename(path),
        format: 'cjs',
        target: 'node20',
        supported: { 'dynamic-import': false },
        banner: '"use strict";',
        footer: wrapped.includes(path) ? UNWRAP : '',
        logLevel: 'warning',
        // The bundler has already checked our code, so this warning could only be about a library.
        logOverride: { 'duplicate-class-member': 'silent' },
      });
      return { path, contents: code };
    }),
  );
}
