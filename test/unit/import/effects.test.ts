import { expect, test } from 'vitest';
import { planImport } from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { CLAUDE, group, imported, runImport } from './support';

const getWarnings = async (box: Sandbox, name: string) =>
  (await planImport({ path: box.path(name) }, box.context())).warnings;

test('an import that makes a file load says what its other hooks will hide and block', async () => {
  const box = sandbox({
    [GLOBAL_HOOKS]: { a: on('Stop', 'true') },
    [WORKSPACE_HOOKS]: {
      model: 'opus',
      hooks: { PreToolUse: [group('Bash', 'date')] },
      a: on('PreToolUse', './gone.sh'),
    },
  });
  expect(await getWarnings(box, WORKSPACE_HOOKS)).toEqual([
    expect.stringContaining('"a" in ~/.gemini/config/hooks.json will stop running here'),
    expect.stringContaining('"a" will fail and block the agent'),
    expect.stringContaining('is rewritten'),
    expect.stringContaining('kept only in that copy: "model"'),
  ]);
});

test('a new number that would turn a hook on again in this workspace is pointed out', async () => {
  const source = `~/${CLAUDE}`;
  const { box } = await imported({ PreToolUse: [group('Bash', 'date')] }, { source });
  box.write({
    [WORKSPACE_HOOKS]: { 'claude-user-01-date': { enabled: false } },
    [source]: { hooks: { PreToolUse: [group('Bash', 'uname'), group('Bash', 'date')] } },
  });
  expect(await getWarnings(box, source)).toEqual([
    expect.stringMatching(/^"claude-user-02-date" .* will start running here/),
  ]);
});

test('a first import has nothing to warn of, and one that widens a hook says so', async () => {
  const { box, plan } = await imported({ PreToolUse: [group('Bash', 'date')] });
  expect(plan.warnings).toEqual([]);
  box.write({ [CLAUDE]: { hooks: { PreToolUse: [group('*', 'date')] } } });
  expect((await runImport(box, CLAUDE)).warnings).toEqual([
    expect.stringContaining('will run for every tool'),
  ]);
});
