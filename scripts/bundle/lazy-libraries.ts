// Node parses all of a file before it runs any of it, but only skims a string. So the guard holds
// each library as a string, which is compiled if and when one of its functions is called.
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';

/**
 * `libraries` lists the functions that are used of each. The plugin adds the metafile of each
 * library's own bundle to `metafiles`, for its licence.
 */
export function lazyLibraries(
  libraries: Readonly<Record<string, readonly string[]>>,
  options: BuildOptions,
  metafiles: Metafile[],
): Plugin {
  const namespace = 'lazy-library';
  return {
    name: namespace,
    setup(bundler): void {
      bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
        Object.hasOwn(libraries, path) ? { path, namespace } : null,
      );
      bundler.onLoad({ filter: /./, namespace }, async ({ path }) => {
        const names = libraries[path] ?? [];
        const contents = `export { ${names.join()} } from '${path}';`;
        const { outputFiles, metafile } = await build({
          ...options,
          stdin: { contents, resolveDir: options.absWorkingDir },
          write: false,
          metafile: true,
        });
        metafiles.push(metafile);
        const code = `(function(module){${outputFiles.map(({ text }) => text).join('')}return module.exports})({})`;
        const lines = [
          `import { runInThisContext } from 'node:vm';`,
          `let library;`,
          `const load = () => (library ??= runInThisContext(${JSON.stringify(code)}, '${path}'));`,
          ...names.map(
            (name) =>
              `export ${name === 'default' ? name : `const ${name} =`} (...args) => load().${name}(...args);`,
          ),
        ];
        return { contents: lines.join('\n') };
      });
    },
  };
}
