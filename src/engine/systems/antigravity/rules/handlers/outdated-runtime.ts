import { GUARD_FILE } from '../../../../../runtime/guard/formats';
import { formatChecksumLine, formatRuntimeHeader } from '../../../../../runtime/header';
import type { Context } from '../../../../model/context';
import type { HandlerRef } from '../../../../model/hook';
import { RUNTIMES } from '../../../../model/installed-runtime';
import { formatPath } from '../../../../text/paths';
import { findFirstScript } from '../../guard/first-scripts';
import { findInstalledRuntime } from '../../installed-runtimes';
import type { FileRule } from '../rule';

/** What `getChecksum` gives for no code at all. */
const EMPTY_CHECKSUM = 'e3b0c442';

export const outdatedRuntime: FileRule = {
  name: 'outdated-runtime',
  summary: 'A guard or a bridge that an earlier Hookbench installed',
  doc: 'It goes on working, but lacks later rules and fixes. [`hookbench upgrade`](../guard.md#upgrade) replaces it, and so does the quick fix. That includes the scripts that the first release wrote for `guard-commands`, `protect-files`, `secrets` and `steer`. A file that you have changed is left alone.',
  example: {
    command: `node hooks/${GUARD_FILE} hooks/guard.json`,
    files: {
      [`.agents/hooks/${GUARD_FILE}`]: `${formatRuntimeHeader('guard', 0)}\n${formatChecksumLine(EMPTY_CHECKSUM)}\n`,
      '.agents/hooks/guard.json': { version: 1 },
    },
  },
  *check({ file, context }) {
    const reported = new Set<string>();
    const isGlobal = file.root === null;
    for (const { name, handlers } of file.hooks) {
      for (const handler of handlers) {
        const message = describeOutdated({ file, handler }, context);
        if (message === null || reported.has(message)) continue;
        reported.add(message);
        yield {
          severity: 'hint',
          effect: 'risk',
          hook: name,
          message,
          suggestion: `Run "hookbench upgrade${isGlobal ? ' --global' : ''}".`,
          span: handler.commandSpan ?? handler.span,
          fixes: [
            {
              title: 'Upgrade, and run the tests',
              isSafe: false,
              edits: [],
              upgrades: isGlobal ? 'global' : 'workspace',
            },
          ],
        };
      }
    }
  },
};

function describeOutdated(
  ref: Pick<HandlerRef, 'file' | 'handler'>,
  context: Context,
): string | null {
  const script = findFirstScript(ref);
  if (script?.isUnchanged) {
    return `${formatPath(script.path, context)} is from the first release. The guard that replaces it stops more, and starts sooner.`;
  }
  const runtime = findInstalledRuntime(ref, context);
  if (runtime?.state !== 'older') return null;
  const { version } = RUNTIMES[runtime.name];
  if (runtime.version === version) return null;
  return `${formatPath(runtime.path, context)} is version ${runtime.version} of the ${runtime.name}. It lacks the fixes of version ${version}.`;
}
