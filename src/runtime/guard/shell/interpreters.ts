// Finds the program that a shell or an interpreter is given: text on the line, a file, or its stdin.
import { UNKNOWN } from '../paths';
import type { Command } from './command';
import { Options } from './options';
import { findForProgram, isOneOf, isOption } from '../words';

export type Language = 'sh' | 'windows' | 'code';

export type Program = { language: Language } & (
  | { from: 'text'; text: string; args: readonly string[] }
  | { from: 'file'; path: string }
  | { from: 'stdin' }
);

/** For each interpreter: the options that give code, and the others that take a value. */
const INTERPRETERS: Readonly<Record<string, [code: string, values: string]>> = {
  'python pypy pypy3 py': ['-c', '-W -X -m'],
  'node nodejs bun tsx ts-node': ['-e --eval --print', '-r --require --import --env-file'],
  deno: ['', ''],
  ruby: ['-e', '-r -I'],
  perl: ['-e -E', '-I -M'],
  php: ['-r', '-d -c -S'],
};

export function findProgram({ name, args, outer }: Command): Program | null {
  if (name === 'eval') return { language: 'sh', from: 'text', text: args.join(' '), args: [] };
  if (name === 'iex' || name === 'invoke-expression') return fromWords('windows', args);
  if (name === 'source' || name === '.') return fromOperand('sh', args[0]);
  if (isOneOf(name, 'sh bash dash zsh ksh ash csh tcsh fish su'))
    return findShellProgram(name, args);
  if (isOneOf(name, 'sudo doas') && args.every((arg) => /^-\w*[si]\w*$/.test(arg)))
    return fromOperand('sh', undefined);
  if (name === 'cmd') return fromWords('windows', args.slice(findIndex(args, /^\/\/?[ck]$/i) + 1));
  if (name === 'powershell' || name === 'pwsh') return findPowerShellProgram(args);
  // A line of its own such as $(curl …) runs whatever that prints.
  if (name === UNKNOWN && outer === null) return fromWords('sh', [name]);
  const [code, values] =
    findForProgram(INTERPRETERS, name.startsWith('python') ? 'python' : name) ?? [];
  if (code === undefined) return null;
  const options = new Options(args, { values: `${code} ${values}`, stopsAtOperand: true });
  const [first, ...rest] = options.operands;
  const texts = options.getAll(code);
  if (name.startsWith('node') && options.has('-p')) texts.push(first ?? '');
  if (name === 'deno' && first === 'eval') texts.push(rest.at(-1) ?? '');
  if (texts.length > 0)
    return { language: 'code', from: 'text', text: texts.join('\n'), args: options.operands };
  if (options.has('-m -v -V --version')) return null;
  return fromOperand('code', first === 'run' ? rest.find((it) => !isOption(it)) : first);
}

function findIndex(args: readonly string[], pattern: RegExp): number {
  return args.findIndex((arg) => pattern.test(arg));
}

function fromWords(language: Language, words: readonly string[]): Program {
  if (words.length === 0 || words[0] === '-') return { language, from: 'stdin' };
  return { language, from: 'text', text: words.join(' '), args: [] };
}

function fromOperand(language: Language, path: string | undefined): Program {
  return path === undefined || path === '-' || path === '/dev/stdin'
    ? { language, from: 'stdin' }
    : { language, from: 'file', path };
}

function findShellProgram(name: string, args: readonly string[]): Program | null {
  if (name === 'su') {
    const text = new Options(args, { values: '-c --command -s' }).get('-c --command');
    return fromWords('sh', text === undefined ? [] : [text]);
  }
  const options = new Options(args, { values: '-o -O --rcfile', stopsAtOperand: true });
  const [first, , ...rest] = options.operands;
  // With -n, a shell only checks the syntax.
  if (options.has('-n --version')) return null;
  if (options.has('-c --command'))
    return { language: 'sh', from: 'text', text: first ?? '', args: rest };
  return fromOperand('sh', options.has('-s') ? undefined : first);
}

function findPowerShellProgram(args: readonly string[]): Program {
  const encoded = findIndex(args, /^-(e|ec|enc\w*)$/i);
  if (encoded >= 0)
    return fromWords('windows', [
      Buffer.from(args[encoded + 1] ?? '', 'base64').toString('utf16le'),
    ]);
  const { operands } = new Options(args, {
    values: '-executionpolicy -ep -ex -windowstyle -w -workingdirectory',
    hasWordOptions: true,
    stopsAtOperand: true,
  });
  return /^\S+\.ps1$/i.test(operands[0] ?? '')
    ? fromOperand('windows', operands[0])
    : fromWords('windows', operands);
}
