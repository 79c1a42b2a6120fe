import { getHooks } from '../../../../model/hook';
import { formatCount, quote } from '../../../../text/format';
import { INFERRED } from '../../facts/fact';
import type { FileRule } from '../rule';

export const uninheritedHooks: FileRule = {
  name: 'uninherited-hooks',
  summary: 'A custom agent that inherits none of the other hooks',
  doc: "Under `inheritCustomizations: false`, the workspace's, global and plugins' hooks seem not to run for that agent, guards included. A hint, since that may be intended. A hook file that the agent lists itself doesn't count.",
  example: {
    files: {
      '.agents/hooks.json': { notify: { Stop: [{ command: 'true' }] } },
      '.agents/agents/reviewer/agent.md': '---\ninheritCustomizations: false\n---\n',
    },
  },
  *check({ file: { agent }, allFiles }) {
    if (!agent?.noInheritance) return;
    const listed = new Set(agent.hookFiles.map(({ path }) => path));
    const [first, ...rest] = getHooks(allFiles).filter(
      ({ scope, state, file, isRecorder, handlers }) =>
        scope !== 'agent' &&
        state === 'active' &&
        !isRecorder &&
        handlers.length > 0 &&
        !listed.has(file),
    );
    if (!first) return;
    const names =
      quote(first.name) + (rest.length > 0 ? ` and ${formatCount(rest.length, 'other')}` : '');
    yield {
      severity: 'hint',
      effect: 'never-runs',
      message: `This agent inherits none of the other hooks. It runs without ${names}. ${INFERRED}`,
      suggestion: 'To keep a guard, list its file under "hooks".',
      span: agent.noInheritance,
    };
  },
};
