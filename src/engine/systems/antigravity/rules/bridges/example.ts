import type { RuleExample } from '../../../../model/finding';

/** An imported guard, after the given changes to its source's handler or to its own. */
export function createImportExample(changes: { source?: object; hook?: object }): RuleExample {
  const original = { type: 'command', command: 'true', timeout: 5, ...changes.source };
  const command = 'node hookbench-bridge/run.mjs claude gate';
  return {
    files: {
      '.claude/settings.json': { hooks: { Stop: [{ hooks: [original] }] } },
      '.agents/hookbench-bridge/run.mjs': '',
      '.agents/hookbench-bridge/sources/claude.json': {
        version: 1,
        agent: 'claude',
        source: '.claude/settings.json',
        project: '..',
        plugin: null,
        handlers: { gate: { event: 'Stop', command: 'true', timeoutMs: 5000 } },
      },
      '.agents/hooks.json': {
        'claude-01-gate': { Stop: [{ command, timeout: 15, ...changes.hook }] },
      },
    },
  };
}
