import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import which from 'which';
import {
  createSampleEvent,
  formatCommandLine,
  mergeDeep,
  replayEvent,
} from '../../../src/engine/index';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { on, prints, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';

const AWKWARD = `echo "it's" ‘café’ 日本 🙂 $HOME \`id\` !! %s \\n \\\nnext\t\u202e\u007f\u0085`;
const REPORT = `
const fs = require('fs');
const { HOOKBENCH_SCRATCH, ANTIGRAVITY_CONVERSATION_ID, CLAUDE_X } = process.env;
const stdin = fs.readFileSync(0, 'utf8');
const transcript = fs.readFileSync(JSON.parse(stdin).transcriptPath, 'utf8');
const seen = [stdin, transcript, process.cwd(), process.argv[2], ANTIGRAVITY_CONVERSATION_ID, CLAUDE_X];
console.error(JSON.stringify(seen).replaceAll(HOOKBENCH_SCRATCH, 'SCRATCH'));
process.exit(7);`;

const pwsh = which.sync('pwsh', { nothrow: true });

it.for(['sh', 'bash', 'pwsh'])('reproduces a run in %s', async (shell, { skip }) => {
  skip(shell === 'pwsh' && !pwsh);
  const box = sandbox({
    '.agents/report.cjs': REPORT,
    [WORKSPACE_HOOKS]: {
      a: on('PreToolUse', prints({ decision: 'allow', overwrite: { Cwd: 'rewritten' } })),
      b: on('PreToolUse', `true\nnode report.cjs "it's é"`),
    },
  });
  const env = { ...box.env, CLAUDE_X: 'set', TMPDIR: box.home };
  const set = await box.load({ env });
  const sample = createSampleEvent(antigravity, 'PreToolUse', 'run_command', set.context);
  const payload = mergeDeep(sample.payload, {
    conversationId: "a'b\nc",
    toolCall: { args: { CommandLine: AWKWARD } },
  });
  const trace = await replayEvent(set, { ...sample, payload }, { keepsScratchFiles: true });
  const { launch, stderr } = trace.steps[1]!;
  expect(stderr).toMatch(/café.*rewritten|rewritten.*café/);

  const line = formatCommandLine(launch!, shell === 'pwsh' ? 'win32' : 'linux');
  expect(line).not.toMatch(/\p{C}/u);
  const args =
    shell === 'pwsh' ? ['-NoProfile', '-c', `${line}; exit $LASTEXITCODE`] : ['-c', line];
  const again = spawnSync(shell, args, { cwd: box.home, env, encoding: 'utf8' });
  expect({ status: again.status, stderr: again.stderr }).toEqual({ status: 7, stderr });
});
