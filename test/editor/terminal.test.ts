import { on, WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, test, type Workbench } from './support/fixtures';

/** Without the GPU, a terminal's text is in the page. */
const SETTINGS = { 'terminal.integrated.gpuAcceleration': 'off' };

async function runInNewTerminal(ide: Workbench, line: string, shellArgs: string[] = []) {
  await ide.api(
    async ({ window }, line, shellArgs) => {
      const terminal = window.createTerminal({ shellPath: '/bin/bash', shellArgs });
      terminal.show();
      terminal.sendText(`${line}; echo "status $?"`);
      await terminal.processId;
    },
    line,
    shellArgs,
  );
  return ide.page.locator('.terminal-wrapper.active .xterm-rows');
}

const closeTerminals = (ide: Workbench) =>
  ide.api(({ window }) => window.terminals.forEach((terminal) => terminal.dispose()));

test('a terminal has the command with no Node on its PATH, until the setting is off', async ({
  start,
}) => {
  const ide = await start({ [WORKSPACE_HOOKS]: { guard: on('Stop', './gone.sh') } }, SETTINGS);
  try {
    const terminal = await runInNewTerminal(ide, 'PATH="${PATH##*:}" hookbench check');
    await expect(terminal).toContainText(/gone\.sh.*status 1/);
    // On Debian, a login shell's profile sets PATH anew.
    await expect(await runInNewTerminal(ide, 'hookbench --version', ['-l'])).toContainText(
      /\d\.\d+\.\d+\s*status 0/,
    );

    await ide.setting('hookbench.terminal.addToPath', false);
    await expect(async () => {
      const without = await runInNewTerminal(
        ide,
        'env | grep -c "HOOKBENCH_NODE\\|assets/terminal"',
      );
      await expect(without).toContainText(/0\s*status 1/, { timeout: 3000 });
    }).toPass();
  } finally {
    await closeTerminals(ide);
  }
});
