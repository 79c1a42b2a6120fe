import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { CLI } from '../support/cli';
import { on, WORKSPACE_HOOKS } from '../support/hooks';
import { isRunning, waitForPid } from '../support/processes';
import { sandbox } from '../support/sandbox';

test.each([
  ['SIGHUP', 129],
  ['SIGQUIT', 131],
  ['SIGTERM', 143],
] as const)('%s ends the running hook, as Ctrl-C does', async (signal, status) => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('Stop', 'sleep 60 & echo $! >pid; wait') } });
  const options = { cwd: box.workspace, env: box.env };
  const child = spawn(process.execPath, [CLI, 'replay', '--event', 'Stop'], options);
  const pid = await waitForPid(box.path('.agents/pid'));
  child.kill(signal);
  expect(await once(child, 'exit')).toEqual([status, null]);
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false));
});
