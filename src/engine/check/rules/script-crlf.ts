import { isShell } from '../../shell/programs';
import { quote } from '../../text/format';
import { formatPath } from '../../text/paths';
import { isAlwaysRun, createFailureFinding, type CommandRule } from './command-rule';
import { getScriptHead, guessInterpreter } from './script-file';

export const scriptCrlf: CommandRule = {
  name: 'script-crlf',
  summary: 'A script with Windows line endings',
  doc: 'The carriage return on the `#!` line becomes part of the interpreter’s name, and a shell reads each other one as part of the line’s last word. Python and Node accept CRLF, so a script that is given to them is left alone. The quick fix converts the file.',
  example: { command: './guard.sh', files: { '.agents/guard.sh': '#!/bin/sh\r\nexit 0\r\n' } },
  *check(input) {
    if (input.context.platform === 'win32') return;
    for (const { call, use } of input.requiredPaths) {
      const { path, kind, interpreter } = use;
      const isForShell = isShell(interpreter ?? '');
      if (path === null || !isAlwaysRun(call) || !(kind === 'run' || isForShell)) continue;
      const head = getScriptHead(path, input.context);
      // `env -S` splits its argument at a carriage return too.
      const endsInReturn = kind === 'run' && /^#!(?![^\n]*env -S)[^\n]*\r\n/.test(head);
      // Perl parses its own #! line, and treats a carriage return after an option as white space.
      const breaksShebang = endsInReturn && !/^#! ?\S*\/perl[\d.]* /.test(head);
      const isShellText = isForShell || isShell(guessInterpreter(path) ?? '');
      if (!breaksShebang && !(isShellText && head.includes('\r\n'))) continue;
      const name = formatPath(path, input.context);
      const suggestion = 'Save it with LF line endings.';
      const problem = `${quote(name)} has CRLF line endings. The interpreter on its #! line won't be found.`;
      const failure = createFailureFinding(input, call, use.word, {
        problem,
        suggestion,
        isCertain: true,
      });
      const message = `${quote(name)} has CRLF line endings. The shell reads each carriage return as part of a word, so the script will probably fail.`;
      yield {
        ...(breaksShebang ? failure : { ...failure, severity: 'warning', message }),
        fixes: [
          {
            title: `Convert ${name} to LF line endings`,
            isSafe: false,
            edits: [],
            actions: [{ kind: 'convert-line-ends', path }],
          },
        ],
      };
    }
  },
};
