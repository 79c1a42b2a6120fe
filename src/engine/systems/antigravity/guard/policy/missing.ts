import { GUARD_FILE, isGuardCommand, POLICY_VERSION } from '../../../../../runtime/guard/formats';
import type { Fix } from '../../../../model/finding';
import { quote } from '../../../../text/format';
import { formatPath, isFile } from '../../../../text/paths';
import type { HookRule } from '../../rules/rule';
import { findGuard } from '../handler';
import { createPolicyExample } from './rules';

const DEFAULT_POLICY = `${JSON.stringify({ version: POLICY_VERSION }, null, 2)}\n`;
const CONSEQUENCE = 'The guard will refuse every call that it is sent.';

export const policyMissing: HookRule = {
  name: 'policy-missing',
  summary: 'A guard without its policy',
  doc: 'The quick fix creates a policy with the four presets and no rules of its own.',
  example: createPolicyExample(null),
  *check({ file, entry, handlers, context }) {
    const hook = file.hooks.find(({ name }) => name === entry.name);
    for (const handler of handlers) {
      if (!hook || !isGuardCommand(handler.command)) continue;
      const span = handler.commandSpan ?? handler.span;
      const common = { severity: 'error', effect: 'fails', span } as const;
      const path = findGuard({ file, hook, handler }, context)?.policy;
      if (path === undefined && handler.command.replace(/["'\s]+$/, '').endsWith(GUARD_FILE)) {
        const suggestion = `Add its path, such as ${quote(`hooks/${hook.name}.json`)}.`;
        yield { ...common, message: `The command names no policy. ${CONSEQUENCE}`, suggestion };
      }
      if (path === undefined || context.unsaved.has(path) || isFile(path)) continue;
      const create: Fix = {
        title: 'Create a policy with the four presets',
        isSafe: false,
        edits: [],
        actions: [{ kind: 'create', path, text: DEFAULT_POLICY }],
      };
      yield {
        ...common,
        message: `The policy ${formatPath(path, context)} doesn't exist. ${CONSEQUENCE}`,
        suggestion: `Restore it, or write {"version": ${POLICY_VERSION}} there.`,
        fixes: [create],
      };
    }
  },
};
