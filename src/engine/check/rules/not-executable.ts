import { memoize } from '../../model/context';
import { quote } from '../../text/format';
import { formatPath, isInside, resolveRealPath, tryStat } from '../../text/paths';
import {
  getOwnerFolder,
  isAlwaysRun,
  createFailureFinding,
  type CommandRule,
} from './command-rule';
import { isForWindows } from './windows-command';

export const notExecutable: CommandRule = {
  name: 'not-executable',
  summary: 'A script that is started directly, but is not executable',
  doc: "`--fix` makes a script inside the project executable. A script that is given to an interpreter doesn't need to be.",
  example: {
    command: './guard.sh',
    files: { '.agents/guard.sh': '#!/bin/sh\n' },
    notExecutable: ['.agents/guard.sh'],
  },
  *check(input) {
    const { context } = input;
    if (context.platform === 'win32' || process.platform === 'win32') return;
    for (const { call, use } of input.requiredPaths) {
      const { path, word } = use;
      if (use.kind !== 'run' || path === null || !use.exists || isForWindows(word)) continue;
      const mode = memoize(context, 'mode', path, () => tryStat(path)?.mode ?? 0o111);
      if (!isAlwaysRun(call) || (mode & 0o111) !== 0) continue;
      const name = formatPath(path, context);
      const owner = getOwnerFolder(input);
      const isInProject = owner !== null && isInside(resolveRealPath(path), resolveRealPath(owner));
      yield {
        ...createFailureFinding(input, call, word, {
          problem: `${quote(name)} is not executable.`,
          suggestion: 'Run chmod +x on it.',
          isCertain: !call.followsScript,
        }),
        fixes: [
          {
            title: `Make ${name} executable`,
            isSafe: isInProject && call.impact === 'decisive' && !call.followsScript,
            edits: [],
            actions: [{ kind: 'make-executable', path }],
          },
        ],
      };
    }
  },
};
