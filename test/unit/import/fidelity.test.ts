// An import is exact only if nothing was lost, and its scripts were read.

import { expect, test } from 'vitest';
import { formatImport, planImport } from '../../../src/engine/systems/antigravity/index';
import { sandbox } from '../../support/sandbox';
import { CLAUDE, CODEX, GEMINI, group, imported, runImport } from './support';

const reply = (decision: string) =>
  `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"${decision}"}}'`;

test.each([
  [reply('allow'), {}, 'permission prompt'],
  [`echo '{"decision": "approve"}'`, {}, 'permission prompt'],
  ['./guard.ps1', { shell: 'powershell' }, "can't read PowerShell"],
])('%s is approximate', async (command, more, says) => {
  const { plan } = await imported({ PreToolUse: [group('Bash', command, more)] });
  expect(plan.hooks).toMatchObject([
    { fidelity: 'approximate', notes: [expect.stringContaining(says)] },
  ]);
});

test("a denial, and Gemini CLI's allow, are exact", async () => {
  const claude = await imported({ PreToolUse: [group('Bash', reply('deny'))] });
  const gemini = await imported(
    { BeforeTool: [group('run_shell_command', `echo '{"decision":"allow"}'`)] },
    { source: GEMINI },
  );
  expect([...claude.plan.hooks, ...gemini.plan.hooks].map((it) => it.fidelity)).toEqual([
    'exact',
    'exact',
  ]);
});

test.each([
  ['./g.sh', true],
  ['sh scripts/g.sh', true],
  ['"$CLAUDE_PROJECT_DIR"/g.sh', true],
  ['sh ~/g.sh', false],
  ['true', false],
])('a global import says whether %s depends on the workspace', async (command, depends) => {
  const box = sandbox({
    [CLAUDE]: { hooks: { PreToolUse: [group('Bash', command)] } },
    '~/g.sh': 'true',
  });
  const plan = await planImport({ path: box.path(CLAUDE), global: true }, box.context());
  expect(plan.hooks[0]!.notes).toEqual(
    depends ? [expect.stringContaining('in each workspace')] : [],
  );
});

test("a script that parses the transcript can't work, unlike one that only copies it", async () => {
  const { box, plan } = await imported({
    Stop: [
      group(undefined, `grep '"assistant"' "$(jq -r .transcript_path)"`),
      group(undefined, 'cp "$(jq -r .transcript_path)" backup'),
    ],
  });
  expect(plan.hooks.map(({ fidelity }) => fidelity)).toEqual(['broken', 'approximate']);
  expect(formatImport(plan, box.context(), { isWritten: true })).toContain(
    "2 hooks: 1 approximate, 1 can't work.",
  );
});

test("hooks in Codex's config.toml are named", async () => {
  const config = '.codex/config.toml';
  const { box, plan } = await imported({ PreToolUse: [group('Bash', 'true')] }, { source: CODEX });
  expect(plan.warnings).toEqual([]);
  box.write({ [config]: '[[hooks.Stop]]\n' });
  expect((await runImport(box, CODEX)).warnings).toEqual([
    expect.stringMatching(/config\.toml has hooks too/),
  ]);
  await expect(runImport(box, config)).rejects.toThrow("TOML, which the import doesn't read");
});
