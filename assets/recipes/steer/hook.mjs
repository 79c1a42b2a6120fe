import { runHook } from '../parts/hook.mjs';
import { parseCommands } from '../parts/shell-commands.mjs';

// Options

/**
 * `command` is a program's name. `argument`, if given, must match one of its arguments. The model
 * is told the `hint`, so say what to do instead. For example:
 *   { command: 'npm', argument: /^(i|install)$/, hint: 'This project uses pnpm.' },
 */
const RULES = [
  {
    command: 'cat',
    argument: /\.go$/,
    hint: "Don't cat Go files. Use your file-reading tool instead, or `go doc` for a package's API.",
  },
];

// The hook

function steer(payload) {
  const commands = parseCommands(payload);
  const rule = RULES.find((candidate) =>
    commands.some((command) => violatesRule(command, candidate)),
  );
  return rule && { decision: 'deny', reason: rule.hint };
}

function violatesRule({ name, args, reads, wrappers }, { command, argument }) {
  if (name !== command && !wrappers.includes(command)) return false;
  return !argument || [...args, ...reads].some((arg) => argument.test(arg));
}

await runHook(steer, { isGuard: true });
