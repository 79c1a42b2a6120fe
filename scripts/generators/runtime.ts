// Bundles each program in src/runtime into the one file that is installed in a user's project.
// The results are committed, so that the engine and its unit tests need no build.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions, type Metafile } from 'esbuild';
import { getChecksum } from '../../src/engine/text/checksum';
import { BRIDGE_VERSION } from '../../src/runtime/bridge/formats';
import { GUARD_FILE, GUARD_VERSION } from '../../src/runtime/guard/formats';
import { formatChecksumLine, formatRuntimeHeader } from '../../src/runtime/header';
import { lazyLibraries } from '../bundle/lazy-libraries';
import { listNotices } from '../bundle/notices';
import { formatFile, type Generator } from '../generated-files';

interface Runtime {
  /** Its folder in src/runtime, which has a main.ts. */
  name: string;
  version: number;
  output: string;
  /** For whoever finds the file in a project. */
  description: string[];
  options: BuildOptions;
  /** By library, the functions that it uses. Each library is compiled on first use. */
  libraries?: Record<string, string[]>;
}

const ROOT = join(__dirname, '../..');

const RUNTIMES: Runtime[] = [
  {
    name: 'bridge',
    version: BRIDGE_VERSION,
    output: 'assets/bridge/run.mjs',
    description: [
      'It lets Antigravity run a hook that was written for another agent, and needs only Node.',
      '"node run.mjs SOURCE ID" runs the handler ID of sources/SOURCE.json.',
      '"hookbench import" replaces this file. To change a hook, edit its source and import it again.',
    ],
    options: { format: 'esm' },
  },
  {
    name: 'guard',
    version: GUARD_VERSION,
    output: `assets/guard/${GUARD_FILE}`,
    description: [
      'It judges the tool call on stdin by a policy, and needs only Node 20 or later.',
      `"node ${GUARD_FILE} POLICY" runs it. To change what it stops, edit that JSON file.`,
      '"hookbench upgrade" replaces this file with a newer one. Its source is in Hookbench\'s src/runtime.',
    ],
    // It starts before every tool call, and Node loads CommonJS sooner than a module.
    options: {
      format: 'cjs',
      minify: true,
      lineLimit: 400,
      // As one statement, all of it is spared by a project's Prettier, and keeps its checksum.
      banner: { js: '// prettier-ignore\n(()=>{' },
      footer: { js: '})();' },
    },
    libraries: {
      unbash: ['parse'],
      picomatch: ['default'],
      'jsonc-parser': ['parseTree', 'printParseErrorCode', 'visit'],
    },
  },
];

export const generate: Generator = async () =>
  Object.fromEntries(
    await Promise.all(
      RUNTIMES.map(async (runtime) => [runtime.output, await bundle(runtime)] as const),
    ),
  );

async function bundle(runtime: Runtime): Promise<string> {
  const { name, version, output, description, options, libraries = {} } = runtime;
  const shared: BuildOptions = {
    absWorkingDir: ROOT,
    bundle: true,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    legalComments: 'none',
  };
  const metafiles: Metafile[] = [];
  const { outputFiles, metafile } = await build({
    ...shared,
    ...options,
    entryPoints: [`src/runtime/${name}/main.ts`],
    plugins: [lazyLibraries(libraries, { ...shared, format: 'cjs', minify: true }, metafiles)],
    write: false,
    metafile: true,
  });
  const bundled = outputFiles.map(({ text }) => text).join('');
  const code = await formatFile(output, `/* eslint-disable */\n\n${bundled}`);
  // The file is installed alone, so it carries the licences of all that is in it.
  const licences = [`Hookbench\n\n${readFileSync(join(ROOT, 'LICENSE'), 'utf8')}`];
  const notices = [...licences, ...listNotices([metafile, ...metafiles])].flatMap((text) => [
    '',
    '-'.repeat(77),
    ...text.trim().split(/\r?\n/),
  ]);
  const header = [
    formatRuntimeHeader(name, version),
    ...[...description, ...notices, ''].map((line) => `// ${line}`.trimEnd()),
    formatChecksumLine(getChecksum(code)),
  ];
  return `${header.join('\n')}\n${code}`;
}
