import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../package.json';
import { NoEditorError } from '../../../scripts/editor/find';
import { installExtensions } from '../../../scripts/editor/install';

/** Installs the package once for all workers. With no editor, the fixtures skip every test. */
export default async function globalSetup() {
  try {
    const extensions = await installExtensions();
    startDriverFirst(extensions);
    process.env.HOOKBENCH_EXTENSIONS = extensions;
  } catch (error) {
    if (!(error instanceof NoEditorError) || process.env.HOOKBENCH_REQUIRE_ALL === '1') throw error;
    console.error(
      `\n!!! The editor tests are SKIPPED, since no editor was found:\n${error.message}\n`,
    );
  }
}

/** The driver can restart Hookbench only if it was there first: see `driver/restart.cjs`. */
function startDriverFirst(extensions: string) {
  const { publisher, name, version } = manifest;
  const path = join(extensions, `${publisher}.${name}-${version}`, 'package.json');
  const installed = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(
    path,
    JSON.stringify({ ...installed, extensionDependencies: ['hookbench.driver'] }),
  );
}
