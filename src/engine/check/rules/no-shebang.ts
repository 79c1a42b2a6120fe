import type { FileAction } from '../../model/finding';
import { isShell } from '../../shell/programs';
import { quote } from '../../text/format';
import { formatPath } from '../../text/paths';
import { isAlwaysRun, createFailureFinding, type CommandRule } from './command-rule';
import { BOM, getScriptHead, getShebang, guessInterpreter } from './script-file';

/** Matches a script that starts in sh and then runs `exec` to restart in its real interpreter. */
const RESTARTS_ITSELF = /\bexec\b.*\$\{?0/;
/** Matches a first statement that is valid only in a shell, whatever the file's extension. */
const STARTS_AS_SHELL = /^(\s*#.*\n)*\s*((echo|printf|cat|exit) +[^=( ]|set -|if \[\[? )/;

export const noShebang: CommandRule = {
  name: 'no-shebang',
  summary: 'A Python or Node script that is started directly, with no `#!` line',
  doc: 'Without that line, sh reads the file as a shell script. The line counts only at the very start, so a byte order mark hides it. The quick fix adds the line, or removes the mark.',
  example: {
    command: './guard.py',
    files: { '.agents/guard.py': 'import sys\n' },
    executable: ['.agents/guard.py'],
  },
  *check(input) {
    if (input.context.platform === 'win32') return;
    for (const { call, use } of input.requiredPaths) {
      const { path } = use;
      if (use.kind !== 'run' || path === null || !isAlwaysRun(call)) continue;
      const head = getScriptHead(path, input.context);
      if (head.trim() === '' || head.startsWith('#!') || RESTARTS_ITSELF.test(head)) continue;
      const interpreter = guessInterpreter(path) ?? guessInterpreterFromContent(head);
      if (interpreter === null || isShell(interpreter) || STARTS_AS_SHELL.test(head)) continue;
      const name = formatPath(path, input.context);
      const isHidden = head.startsWith(`${BOM}#!`);
      const line = getShebang(interpreter);
      const action: FileAction = isHidden
        ? { kind: 'save-as-utf8', path }
        : { kind: 'prepend', path, text: line };
      const problem = isHidden ? 'has a byte order mark before its' : "doesn't start with a";
      const title = isHidden
        ? `Remove the byte order mark from ${name}`
        : `Add ${line.trim()} to ${name}`;
      yield {
        ...createFailureFinding(input, call, use.word, {
          problem: `${quote(name)} ${problem} #! line. sh will run it as a shell script.`,
          suggestion: isHidden
            ? 'Save it without the mark.'
            : `Start it with ${quote(line.trim())}.`,
          isCertain: /^\s*[^#\s]/m.test(head),
        }),
        fixes: [{ title, isSafe: false, edits: [], actions: [action] }],
      };
    }
  },
};

function guessInterpreterFromContent(head: string): string | null {
  if (head.includes('<<') || / -[ce] /.test(head)) return null;
  if (/^(const|let|var) .* = require\(|^import .* from ['"]/m.test(head)) return 'node';
  return /^(import [\w, .]+|from [\w.]+ import .+)\r?$/m.test(head) ? 'python3' : null;
}
