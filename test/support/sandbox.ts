import { onTestFinished } from 'vitest';
import { createContext, loadHookSet, type Context } from '../../src/engine/index';
import { createScratchFolders, type Files } from './scratch';

export type { Files };

/** A workspace and a home folder that last for one test. */
export function sandbox(files: Files = {}) {
  const { dispose, ...folders } = createScratchFolders();
  onTestFinished(dispose);
  const { workspace, home } = folders;
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  if (process.env.SystemRoot) env.SystemRoot = process.env.SystemRoot;
  const context = (given: Partial<Context> = {}) =>
    createContext({ workspaces: [workspace], home, env, ...given });

  folders.write(files);
  return {
    ...folders,
    env,
    context,
    load: (given?: Partial<Context>) => loadHookSet(context(given)),
  };
}

export type Sandbox = ReturnType<typeof sandbox>;
