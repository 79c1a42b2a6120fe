import { resolvePath, getAgentFolder } from './paths.mjs';
import { parseShell, UNKNOWN } from './shell-syntax.mjs';

export const SHELLS = /^((ba|da|z|k|a|c|tc|fi)?sh|su|cmd|powershell|pwsh)$/;

/** Words that run the rest of the line, each with its options that take a value. */
const WRAPPERS = new Map([
  ...'! if then elif else while until do builtin coproc command nohup setsid busybox npx pkexec'
    .split(' ')
    .map((name) => [name, /^$/]),
  ['sudo', /^(-[a-zA-Z]*[ugCDhpRT]|--(user|group|chdir|host|prompt))$/],
  ['caffeinate', /^-[tw]$/],
  ['chroot', /^$/],
  ['flock', /^-[wE]$/],
  ['doas', /^-[uC]$/],
  ['env', /^(-[uC]|--(unset|chdir))$/],
  ['exec', /^-a$/],
  ['time', /^-[fo]$/],
  ['nice', /^-n$/],
  ['ionice', /^-[cn]$/],
  ['stdbuf', /^-[ioe]$/],
  ['timeout', /^(-[sk]|--(signal|kill-after))$/],
  ['xargs', /^(-[adEILnPs]|--(max-args|max-procs|delimiter))$/],
  ['parallel', /^-[jn]$/],
  ['watch', /^-n$/],
  ['ssh', /^-[bcDeFiJLlmopR]$/],
]);

const RUNNERS = /^((uv|poetry|pipenv|pdm) run|(npm|pnpm|yarn|bundle) (exec|dlx))$/;

/**
 * Every command that a run_command call would start, however it is wrapped or nested. Each gains
 * a `name`, its `args`, the `wrappers` around it and the `folder` that it runs in.
 */
export function parseCommands(payload) {
  const variables = new Map(Object.entries({ HOME: '~', PWD: '.', IFS: ' ', SHELL: 'sh' }));
  const all = [];
  const visit = (text, scope, outer) => {
    for (const command of parseShell(text, scope, outer?.piped)) {
      all.push(
        Object.assign(command, unwrap(command, outer), { folder: getCommandFolder(command) }),
      );
      if (/^(cd|pushd|popd)$/.test(command.name)) changeFolder(command);
      const inner = command.name === 'eval' ? command.scope : Object.create(command.scope);
      for (const script of getInlineScripts(command)) visit(script, inner, command);
    }
  };
  const line = String(payload.toolCall?.args?.CommandLine ?? '');
  const folder = getAgentFolder(payload);
  const root = payload.workspacePaths?.[0] ?? folder;
  visit(line, { variables, folder, root, total: { words: 0 } }, null);
  return all;
}

/** `env -C` and `sudo -D` start their command in another folder. */
function getCommandFolder({ words, scope }) {
  const isMoved = /^(env -C|sudo -D)$/.test(words.slice(0, 2).join(' '));
  return isMoved ? resolvePath(words[2] ?? '.', scope.folder) : scope.folder;
}

function changeFolder({ name, args, scope, folder }) {
  const goesBack = name === 'popd' || args[0] === '-';
  scope.folder = goesBack ? (scope.previous ?? folder) : resolvePath(args.at(-1) ?? '~', folder);
  scope.previous = folder;
}

export function getOperands({ args }) {
  return args.filter((arg) => !arg.startsWith('-'));
}

function unwrap({ words, input, piped }, outer) {
  const wrappers = outer ? [...outer.wrappers, outer.name] : [];
  for (let at = 0; ;) {
    while (/^\w+\+?=/.test(words[at])) at++;
    const word = words[at++] ?? '';
    const name = word
      .split(/[\\/]/)
      .at(-1)
      .toLowerCase()
      .replace(/\.exe$/, '');
    const takesValue = WRAPPERS.get(name);
    if (!takesValue || (name === 'command' && /^-v$/i.test(words[at]))) {
      const fed = wrappers.includes('xargs') ? input || getKnownOutput(piped) || UNKNOWN : '';
      return { name, args: [...words.slice(at), ...(fed.match(/\S+/g) ?? [])], wrappers };
    }
    wrappers.push(name);
    const joined = name === 'env' && /^(?:--split-string=|-S)(.+)/s.exec(words[at]);
    if (joined) return { name: 'eval', args: [joined[1], ...words.slice(at + 1)], wrappers };
    while (words[at]?.startsWith('-')) at += takesValue.test(words[at]) ? 2 : 1;
    if (/^(timeout|ssh|chroot|flock)$/.test(name)) at++;
    if (name === 'flock' && words[at] === '-c') at++;
    // Some wrappers can be handed a whole command line as one word.
    if (/^(watch|ssh|env|flock)$/.test(name) && /^[^=\s]+\s/.test(words[at])) {
      return { name: 'eval', args: words.slice(at), wrappers };
    }
  }
}

/** What a command prints, if its text alone shows that. */
function getKnownOutput(command) {
  if (command?.name === 'cat') return command.input || null;
  if (command?.name === 'find')
    return command.args.filter((_, at) => /^-i?name$/.test(command.args[at - 1])).join(' ');
  if (!/^(echo|printf)$/.test(command?.name)) return null;
  const words = command.args.filter((arg) => !/^(-[neE]+|%s(\\n)?)$/.test(arg));
  return words.join(' ').replaceAll('\\n', '\n');
}

function quoteWords(words) {
  return words.map((word) => `'${word.replaceAll("'", `'"'"'`)}'`).join(' ');
}

/** The shell text that a command is given to run. */
function getInlineScripts({ name, args, input, piped }) {
  if (name === 'eval') return [args.join(' ')];
  if (name === 'trap') return args.slice(0, 1);
  if (name === 'git' && args[0] === 'submodule' && args[1] === 'foreach') {
    return [args.slice(args[2] === '--recursive' ? 3 : 2).join(' ')];
  }
  if (RUNNERS.test(`${name} ${args[0]}`)) {
    const start = args.findIndex((arg, at) => at > 0 && !arg.startsWith('-'));
    return start === -1 ? [] : [quoteWords(args.slice(start))];
  }
  if (name === 'find') {
    return [...quoteWords(args).matchAll(/'-(?:exec|ok)(?:dir)?' (.*?)(?: '[;+]'|$)/gs)].map(
      ([, it]) => it,
    );
  }
  if (!SHELLS.test(name)) return [];
  const joined = args.find((arg) => arg.startsWith('--command='));
  if (joined) return [joined.replace('--command=', '')];
  const flag = args.findIndex((arg) => /^(-[abd-z]*c[a-z]{0,3}|--?[cC]ommand|\/[cCkK])$/.test(arg));
  if (flag === -1) return [input || (getKnownOutput(piped) ?? '')];
  const rest = args.slice(flag + 1);
  if (/^(cmd|powershell|pwsh)$/.test(name)) return [rest.join(' ')];
  return getOperands({ args: rest }).slice(0, 1);
}
