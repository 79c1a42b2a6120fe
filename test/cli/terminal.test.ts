import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import which from 'which';
import { getAssetPath } from '../../src/engine/text/paths';
import { on, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const LINE = `hookbench replay --json --command 'echo "a b" & c' --expect deny`;

test.for(['sh', 'pwsh'])(
  "in %s, the terminal's command passes on arguments and status, and hides Electron from hooks",
  (shell, { skip }) => {
    const program = which.sync(shell, { nothrow: true });
    if (!program) return skip(`${shell} is not installed`);
    const box = sandbox({
      [WORKSPACE_HOOKS]: { log: on('PreToolUse', 'echo "[$ELECTRON_RUN_AS_NODE]" >&2') },
      // Electron is Node only with that variable, and even then has its own version.
      "~/the editor's node": `#!/bin/sh\n[ "$ELECTRON_RUN_AS_NODE" = 1 ] && exec '${process.execPath}' -r ~/electron.cjs "$@"`,
      '~/electron.cjs': "process.versions.electron = '37.0.0';",
    });
    const line = shell === 'sh' ? LINE : `${LINE.replace(' ', '.ps1 ')}; exit $LASTEXITCODE`;
    const { status, stdout } = spawnSync(program, ['-c', line], {
      cwd: box.workspace,
      env: {
        ...box.env,
        PATH: `${getAssetPath('terminal')}:${box.env.PATH}`,
        HOOKBENCH_NODE: box.path("~/the editor's node"),
      },
      encoding: 'utf8',
    });
    expect(JSON.parse(stdout).replays).toMatchObject([
      { args: { CommandLine: 'echo "a b" & c' }, steps: [{ stderr: '[]\n' }] },
    ]);
    expect(status).toBe(1);
  },
);
