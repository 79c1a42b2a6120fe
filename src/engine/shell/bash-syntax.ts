// Finds syntax that bash has and dash, which is sh on Debian and Ubuntu, does not.
import { parse, type Command, type Statement, type SyntaxNode } from 'unbash';
import type { Span } from '../text/span';

export interface BashSyntax {
  /** A short form of the construct, such as `[[`. */
  name: string;
  span: Span;
}

/** What bash 3.2, which is sh on macOS, also lacks under that name. */
const MISSING_ON_MACOS = new Set([
  '<(…)',
  '>(…)',
  '|&',
  '&>>',
  ';&',
  ';;&',
  '${x^^}',
  '${x@Q}',
  'coproc',
  'mapfile',
  'readarray',
  'echo -e',
]);

const BUILTINS = /^(source|declare|typeset|let|shopt|pushd|popd|mapfile|readarray|disown)$/;
const VARIABLES = /^BASH_(SOURCE|REMATCH)$/;

const NODE_NAMES: Partial<Record<SyntaxNode['type'], string>> = {
  TestCommand: '[[',
  ArithmeticCommand: '((',
  ArithmeticFor: 'for ((',
  Select: 'select',
  Coproc: 'coproc',
  HereString: '<<<',
  ArrayValue: 'x=(…)',
  AnsiCQuoted: "$'…'",
  Replace: '${x/a/b}',
  Slice: '${x:1}',
  CaseModification: '${x^^}',
  Transform: '${x@Q}',
};

/** Many of these are getters, which a loop over a node's own properties would miss. */
const CHILD_KEYS = [
  ...['commands', 'command', 'prefix', 'name', 'suffix', 'redirects', 'target', 'value'],
  ...['clause', 'then', 'elif', 'else', 'word', 'wordlist', 'items', 'pattern', 'body'],
  ...['parts', 'operation', 'operand', 'script'],
];

export function isMissingOnMacOs({ name }: BashSyntax): boolean {
  return MISSING_ON_MACOS.has(name);
}

/** In source order. None for text that doesn't parse, or that asks which shell is running it. */
export function findBashSyntax(text: string): BashSyntax[] {
  const { commands, errors } = parse(text);
  if (errors?.length) return [];
  const last = commands.findIndex(endsShell);
  const nodes = [...walk(last < 0 ? commands : commands.slice(0, last + 1))];
  if (nodes.some((node) => getVariableName(node) === 'BASH_VERSION' || restartsScript(node)))
    return [];
  const functions = new Set(nodes.map((node) => node.type === 'Function' && node.name.value));
  return nodes
    .flatMap((node) => {
      const span = { offset: node.pos, length: node.end - node.pos };
      const name = getBashName(node, text);
      if (name !== null) return functions.has(name) ? [] : { name, span };
      return node.type === 'Command' ? findInInnerShell(node) : [];
    })
    .sort((a, b) => a.span.offset - b.span.offset);
}

function* walk(roots: readonly SyntaxNode[]): Generator<SyntaxNode> {
  const pending = [...roots];
  for (let node = pending.pop(); node; node = pending.pop()) {
    // In backticks with escapes, positions count in another text.
    if (node.type === 'Script' && node.source !== undefined) continue;
    yield node;
    const fields = node as unknown as Record<string, unknown>;
    // A command's redirects are also in its prefix and suffix.
    for (const child of new Set(CHILD_KEYS.flatMap((key) => fields[key]))) {
      if (typeof child === 'object' && child !== null) pending.push(child as SyntaxNode);
    }
  }
}

/** The shell never reads what follows, which may be data or another language. */
function endsShell({ command }: Statement): boolean {
  if (command.type !== 'Command') return false;
  const name = command.name?.value;
  return name === 'exit' || (name === 'exec' && command.args.length > 0);
}

/** `exec bash "$0" "$@"`. */
function restartsScript(node: SyntaxNode): boolean {
  if (node.type !== 'Command' || node.name?.value !== 'exec') return false;
  return node.args.some(({ text }) => /^"?\$\{?0\}?"?$/.test(text));
}

function getVariableName(node: SyntaxNode): string | null {
  if (node.type === 'SimpleExpansion') return node.text.slice(1);
  return node.type === 'ParameterExpansion' ? node.parameter : null;
}

function getBashName(node: SyntaxNode, text: string): string | null {
  switch (node.type) {
    case 'Command':
      return getBashBuiltin(node);
    case 'Function':
      return /^function\s/.test(text.slice(node.pos, node.pos + 9)) ? 'function' : null;
    case 'Redirect':
      return node.operator.startsWith('&') ? node.operator : null;
    case 'Pipeline':
      return node.operators.includes('|&') ? '|&' : null;
    case 'CaseItem':
      return node.terminator?.endsWith('&') ? node.terminator : null;
    case 'ProcessSubstitution':
      return `${node.operator}(…)`;
    case 'Assignment':
      return node.append ? 'x+=' : node.index ? 'x[0]=' : null;
    // A list in braces is left alone, since it is usually JSON that isn't meant to expand.
    case 'BraceExpansion':
      return /^\{\d+\.\.\d+\}$/.test(node.text) ? '{1..9}' : null;
    case 'SimpleExpansion':
      return VARIABLES.test(node.text.slice(1)) ? node.text : null;
    case 'ParameterExpansion':
      if (node.index) return '${x[0]}';
      if (node.prefix === '!') return '${!x}';
      return VARIABLES.test(node.parameter) && !node.operation ? `$${node.parameter}` : null;
    default:
      return NODE_NAMES[node.type] ?? null;
  }
}

function getBashBuiltin({ name: word, args }: Command): string | null {
  const name = word?.value ?? '';
  if (BUILTINS.test(name)) return name;
  const values = args.map((arg) => (arg.type === 'Word' ? arg.value : ''));
  if (name === 'echo') return /^-(e|ne|en)$/.test(values[0] ?? '') ? 'echo -e' : null;
  if (name === 'set') return values.includes('pipefail') ? 'set -o pipefail' : null;
  if (name === 'read') {
    const option = values.map((value) => /^-r?([adnNstu])/.exec(value)?.[1]).find(Boolean);
    return option ? `read -${option}` : null;
  }
  if (name !== '[' && name !== 'test') return null;
  // In `[ "$1" = == ]` it is an operand.
  const isOperator = (value: string, at: number): boolean =>
    value === '==' && at > 0 && !/^(!?=|-[nz])$/.test(values[at - 1] ?? '');
  return values.some(isOperator) ? '[ a == b ]' : null;
}

/** The text of `sh -c '…'` is for sh too. What is found there gets the whole argument's span. */
function findInInnerShell({ name, args: [option, script] }: Command): BashSyntax[] {
  const isSh = /(^|\/)(sh|dash)$/.test(name?.value ?? '') && /^-[eux]*c$/.test(option?.text ?? '');
  if (!isSh || script?.type !== 'Word') return [];
  const span = { offset: script.pos, length: script.end - script.pos };
  return findBashSyntax(script.value).map((found) => ({ ...found, span }));
}
