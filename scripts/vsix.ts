import { join } from 'node:path';
import { createVSIX, type IPackageOptions } from '@vscode/vsce';
import { name, version } from '../package.json';
import { buildOnce, ROOT } from './build-once';

/** Builds `dist/` and packs the extension. Gives the path of the package. */
export async function buildVsix(
  packagePath = join(ROOT, `${name}-${version}.vsix`),
): Promise<string> {
  buildOnce();
  await createVSIX({
    cwd: ROOT,
    packagePath,
    // Every library is bundled.
    dependencies: false,
    allowMissingRepository: true,
    ...getReadmeLinkOptions(process.env),
  });
  return packagePath;
}

/** A marketplace needs absolute URLs for pictures, and the repository's URL is known only in GitHub Actions. */
function getReadmeLinkOptions(env: NodeJS.ProcessEnv): IPackageOptions {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = env;
  if (!server || !repository || !commit) return { rewriteRelativeLinks: false };
  return {
    baseContentUrl: `${server}/${repository}/blob/${commit}`,
    baseImagesUrl: `${server}/${repository}/raw/${commit}`,
  };
}
