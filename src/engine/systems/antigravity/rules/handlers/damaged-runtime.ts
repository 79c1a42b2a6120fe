import { GUARD_FILE } from '../../../../../runtime/guard/formats';
import { formatPath } from '../../../../text/paths';
import { findInstalledRuntime } from '../../installed-runtimes';
import type { HookRule } from '../rule';

export const damagedRuntime: HookRule = {
  name: 'damaged-runtime',
  summary: "A guard's runtime that was emptied or overwritten",
  doc: 'An empty script prints nothing, which lets every call pass. A runtime that still has its header is left alone, even if it was reformatted or patched.',
  example: {
    command: `node hooks/${GUARD_FILE} hooks/guard.json`,
    files: { [`.agents/hooks/${GUARD_FILE}`]: '', '.agents/hooks/guard.json': { version: 1 } },
  },
  *check({ file, handlers, context }) {
    for (const handler of handlers) {
      const runtime = findInstalledRuntime({ file, handler }, context);
      if (runtime?.name !== 'guard' || runtime.state !== 'changed' || runtime.version !== null)
        continue;
      yield {
        severity: 'warning',
        effect: 'risk',
        message: `${formatPath(runtime.path, context)} is not Hookbench's guard any more. Calls may pass unchecked.`,
        suggestion: `Delete it, and run "hookbench upgrade${file.root === null ? ' --global' : ''}".`,
        span: handler.commandSpan ?? handler.span,
      };
    }
  },
};
