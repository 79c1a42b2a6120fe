// Bundles each program in src/runtime into the one file that is installed in a user's project.
// The results are committed, so that the engine and its unit tests need no build.

import { join } from 'node:path';
import { build } from 'esbuild';
import { formatRuntimeHeader } from '../../src/runtime/header';
import { BRIDGE_VERSION } from '../../src/runtime/bridge/formats';
import type { Generator } from '../generated-files';

interface Runtime {
  /** Its folder in src/runtime, which has a main.ts. */
  name: string;
  version: number;
  output: string;
  /** For whoever finds the file in a project. */
  description: string[];
}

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
  },
];

export const generate: Generator = async () =>
  Object.fromEntries(
    await Promise.all(
      RUNTIMES.map(async (runtime) => [runtime.output, await bundle(runtime)] as const),
    ),
  );

async function bundle({ name, version, description }: Runtime): Promise<string> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: join(__dirname, '../..'),
    entryPoints: [`src/runtime/${name}/main.ts`],
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    write: false,
    metafile: true,
  });
  // The file is installed alone, with no licence notices beside it.
  const dependency = Object.keys(metafile.inputs).find((path) => !path.startsWith('src/'));
  if (dependency) throw new Error(`The ${name} may import only Node and src/, not ${dependency}`);
  const header = [
    formatRuntimeHeader(name, version),
    ...description.map((line) => `// ${line}`),
    '/* eslint-disable */',
  ];
  return `${header.join('\n')}\n\n${outputFiles.map(({ text }) => text).join('')}`;
}
