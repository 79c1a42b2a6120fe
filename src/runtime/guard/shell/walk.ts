// Follows a command line in the order in which it runs, and lists every command that it would start.
import {
  parse,
  type Assignment,
  type Command as CommandNode,
  type For,
  type Function as FunctionNode,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import type { GuardContext } from '../model';
import { resolvePath, UNKNOWN } from '../paths';
import { getProgramName, REMOTE_HOME, type Command, type Location, type Redirect } from './command';
import { expandHome, expandToText, expandWord, type Expansion } from './expand';
import { readInlineCode } from './inline-code';
import { findProgram, type Language } from './interpreters';
import { getOutput } from './output';
import { splitPlainLine } from './plain-line';
import { getLaunches, type Launch } from './runners';
import { Scope } from './scope';
import { rewriteWindowsCommand } from './windows';
import { isOneOf, isOption } from '../words';
import { limitWork, MAX_PATH_LENGTH } from '../work';

/** The name given to a function that starts copies of itself. No program has it. */
export const FORK_BOMB = 'fork bomb';

const MAX_DEPTH = 200;
/** A longer loop is followed once, with all of its values. */
const MAX_ITERATIONS = 20;

/** Where in the line a command stands. */
interface Position extends Pick<Command, 'outer' | 'source' | 'input' | 'destination'> {
  scope: Scope;
}

export function findCommands(
  line: string,
  { folder, language }: { folder: string; language: Language },
  runners: readonly string[],
  context: GuardContext,
): Command[] {
  const walker = new Walker(runners, context);
  const scope = walker.createScope(folder, { kind: 'local' });
  const position = { scope, outer: null, source: null, input: null, destination: null };
  walker.walkText(line, language, position);
  walker.walkUncalledFunctions();
  return walker.commands;
}

class Walker {
  readonly commands: Command[] = [];
  /** By path, the text that the line has written, in case it then runs that file. */
  private readonly written = new Map<string, string>();
  private readonly uncalled = new Map<FunctionNode, Position>();
  private readonly running = new Set<FunctionNode>();
  private work = 0;
  private depth = 0;

  constructor(
    private readonly runners: readonly string[],
    private readonly context: GuardContext,
  ) {}

  createScope(folder: string, location: Location): Scope {
    const scope = new Scope(folder, location);
    const HOME = location.kind === 'local' ? this.context.home : REMOTE_HOME;
    // In sh, "$env:NAME" is meant for a PowerShell that the line starts.
    const known = { HOME, TMPDIR: '/tmp', SHELL: 'sh', IFS: ' ', $: '0', RANDOM: '0', env: '$env' };
    for (const [name, value] of Object.entries(known)) scope.set(name, [value]);
    return scope;
  }

  walkText(text: string, language: Language, position: Position): void {
    if (language === 'code') {
      const printsResult = position.outer?.args.some((arg) => /^(-pe?|--print)$/.test(arg));
      const [home = ''] = position.scope.get('HOME')?.values ?? [];
      for (const launch of readInlineCode(text, home, printsResult === true))
        this.launch(launch, position);
      return;
    }
    const plain = language === 'sh' && splitPlainLine(text);
    if (plain) {
      for (const words of plain)
        this.run(
          words.map(({ text, value }) => expandHome(text, value, position.scope)),
          {},
          position,
        );
      return;
    }
    // The parser stops at a token that bash would reject, but another shell may go on.
    let rest = language === 'windows' ? rewriteWindowsCommand(text) : text;
    if (isNestedTooDeep(rest)) this.spend(Infinity);
    while (rest !== '') {
      this.spend(rest.length / 500);
      const script = parse(rest);
      if (script.errors?.some(({ message }) => /nesting/i.test(message))) this.spend(Infinity);
      this.walk(script, position);
      const stop = script.errors?.find(({ message }) => message.startsWith('unexpected token'));
      rest = stop ? rest.slice(stop.pos + 1) : '';
    }
  }

  /** A function may be called by a later line, or by a name that is built at run time. */
  walkUncalledFunctions(): void {
    for (const [node, position] of this.uncalled)
      this.callFunction(node, { ...position, scope: position.scope.fork() });
  }

  private spend(amount: number): void {
    this.work += amount;
    limitWork(this.depth > MAX_DEPTH ? Infinity : this.work);
  }

  private walk(node: SyntaxNode | undefined, position: Position): void {
    this.depth++;
    this.spend(1);
    const inSubshell = (): Position => ({ ...position, scope: position.scope.fork() });
    const walkAll = (nodes: readonly (SyntaxNode | undefined)[]): void =>
      nodes.forEach((it) => this.walk(it, position));
    switch (node?.type) {
      case 'Command':
        this.walkCommand(node, position);
        break;
      case 'Script':
      case 'CompoundList':
      case 'AndOr':
        walkAll(node.commands);
        break;
      case 'Statement':
        this.walk(node.command, node.background ? inSubshell() : position);
        break;
      case 'Pipeline':
        this.walkPipeline(node.commands, position);
        break;
      case 'Subshell':
        this.walk(node.body, inSubshell());
        break;
      case 'If':
        walkAll([node.clause, node.then, ...node.elif, node.else]);
        break;
      case 'Elif':
        walkAll([node.clause, node.then]);
        break;
      case 'While':
        walkAll([node.clause, node.body]);
        break;
      case 'Case':
        walkAll([node.word, ...node.items]);
        break;
      case 'BraceGroup':
      case 'CaseItem':
      case 'ArithmeticFor':
      case 'Select':
      case 'Coproc':
        this.walk(node.body, position);
        break;
      case 'For':
        this.walkLoop(node, position);
        break;
      case 'Function':
        position.scope.setFunction(node);
        this.uncalled.set(node, position);
        break;
      case 'Redirected': {
        const expansion = this.createExpansion(position);
        const { redirects, input } = this.readRedirects(node.redirects, expansion);
        this.run([], { redirects }, position);
        const isCaptured = redirects.some(({ mode }) => mode !== 'read');
        const destination = isCaptured ? 'captured' : position.destination;
        this.walk(node.command, { ...position, input: input ?? position.input, destination });
        break;
      }
      case 'TestCommand':
      case 'TestGroup':
        this.walk(node.expression, position);
        break;
      case 'TestUnary':
      case 'TestNot':
        this.walk(node.operand, position);
        break;
      case 'TestBinary':
        walkAll([node.left, node.right]);
        break;
      case 'TestLogical':
        walkAll(node.operands);
        break;
      case 'Word':
        expandWord(node, this.createExpansion(position));
        break;
    }
    this.depth--;
  }

  private walkPipeline(nodes: readonly SyntaxNode[], position: Position): void {
    let { source, input } = position;
    let writers: Command[] = [];
    for (const node of nodes) {
      const start = this.commands.length;
      const scope = nodes.length > 1 ? position.scope.fork() : position.scope;
      this.walk(node, { ...position, scope, source, input });
      const added = this.commands.slice(start).filter((it) => it.source === source);
      const [reader] = added.slice(-1);
      for (const writer of writers) writer.destination = reader ?? 'captured';
      writers = added.filter(({ destination }) => destination === position.destination);
      source = reader ?? null;
      input = reader ? getOutput(reader, this.context) : null;
    }
  }

  private walkLoop({ name, wordlist, body }: For, position: Position): void {
    const expansion = this.createExpansion(position);
    const values = wordlist?.flatMap((word) => expandWord(word, expansion)) ?? [UNKNOWN];
    for (const turn of values.length > MAX_ITERATIONS ? [values] : values.map((it) => [it])) {
      position.scope.set(name.value, turn, expansion.substitutions);
      this.walk(body, position);
    }
  }

  private createExpansion(position: Position): Expansion {
    const expansion: Expansion = {
      scope: position.scope,
      variables: [],
      substitutions: [],
      spend: (amount) => this.spend(amount),
      substitute: (script) => this.substitute(script, position, expansion.substitutions),
      expandText: (text) => {
        const node = parse(`: ${text}''`).commands[0]?.command;
        const word = node?.type === 'Command' ? node.args[0] : undefined;
        return word?.type === 'Word' ? expandWord(word, expansion) : [text];
      },
    };
    return expansion;
  }

  private substitute(
    script: ParsedScript | undefined,
    position: Position,
    used: Command[],
  ): string {
    const start = this.commands.length;
    const scope = position.scope.fork();
    this.walk(script, { ...position, scope, source: null, input: null, destination: 'captured' });
    const added = this.commands.slice(start);
    for (const command of added) used.push(command);
    const last = added.at(-1);
    return (last && getOutput(last, this.context)) ?? UNKNOWN;
  }

  private walkCommand(node: CommandNode, position: Position): void {
    const expansion = this.createExpansion(position);
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
      word.type === 'Word' ? expandWord(word, expansion) : this.assign(word, position),
    );
    // An assignment before a program lasts for that program alone.
    const scope =
      words.length > 0 && node.prefix.length > 0 ? position.scope.fork() : position.scope;
    for (const it of node.prefix)
      if (it.type === 'Assignment') this.assign(it, { ...position, scope });
    const { redirects, input } = this.readRedirects(node.redirects, expansion);
    const isCaptured =
      redirects.some(({ mode }) => mode !== 'read') && !isOnlyStderr(node.redirects);
    const { variables, substitutions } = expansion;
    this.run(
      words,
      { redirects, variables, substitutions },
      {
        ...position,
        scope: isOneOf(words[0], 'cd read') ? position.scope : scope,
        input: input ?? position.input,
        destination: isCaptured ? 'captured' : position.destination,
      },
    );
  }

  private assign({ name, value }: Assignment, position: Position): string {
    const expansion = this.createExpansion(position);
    const values =
      value.type === 'Word'
        ? [expandToText(value, expansion)]
        : value.elements.flatMap((word) => expandWord(word, expansion));
    position.scope.set(name, values, expansion.substitutions);
    return `${name}=${values.join(' ')}`;
  }

  private readRedirects(
    nodes: readonly Redirection[],
    expansion: Expansion,
  ): { redirects: Redirect[]; input: string | null } {
    const redirects: Redirect[] = [];
    let input: string | null = null;
    for (const node of nodes) {
      if (node.type === 'HereDoc') {
        input = expandToText(
          { text: '', value: node.body.text, parts: node.body.parts },
          expansion,
        );
        continue;
      }
      const text = node.target ? expandToText(node.target, expansion) : '';
      if (node.type === 'HereString') input = text;
      else if (text !== '' && !(node.operator.endsWith('&') && /^(\d+|-)$/.test(text))) {
        const path = resolvePath(text, expansion.scope.folder, this.context);
        const isRead = node.operator.startsWith('<');
        redirects.push({
          path,
          mode: isRead ? 'read' : node.operator.endsWith('>>') ? 'append' : 'replace',
        });
        if (isRead) input = this.written.get(path) ?? null;
      }
    }
    return { redirects, input };
  }

  private run(
    [program = '', ...args]: readonly string[],
    parts: Partial<Pick<Command, 'redirects' | 'variables' | 'substitutions'>>,
    position: Position,
  ): void {
    this.spend(args.length + 1);
    const { scope, ...place } = position;
    const called = scope.getFunction(program);
    const isFork = called && this.running.has(called) && position.source !== null;
    const command: Command = {
      program: called ? '' : program,
      name: isFork ? FORK_BOMB : called ? '' : getProgramName(program),
      args: called ? [] : args,
      folder: scope.folder,
      location: scope.location,
      redirects: [],
      variables: [],
      substitutions: [],
      innerCount: 0,
      ...place,
      ...parts,
    };
    this.commands.push(command);
    if (position.outer) position.outer.innerCount++;
    if (called) {
      const inside = scope.fork();
      inside.setArguments(args);
      return this.callFunction(called, { ...position, scope: inside });
    }
    this.applyBuiltin(command, scope);
    this.rememberWrites(command);
    this.startInner(command, { ...position, outer: command });
  }

  private callFunction(node: FunctionNode, position: Position): void {
    if (this.running.has(node)) return;
    this.uncalled.delete(node);
    this.running.add(node);
    this.walk(node.body, position);
    this.running.delete(node);
  }

  private applyBuiltin({ name, args, input, source }: Command, scope: Scope): void {
    const operands = args.filter((arg) => !isOption(arg));
    if (isOneOf(name, 'cd chdir pushd popd set-location sl')) {
      const [home = ''] = scope.get('HOME')?.values ?? [];
      const goesBack = name === 'popd' || operands[0] === '-';
      const target = goesBack ? scope.previousFolder : (operands.at(-1) ?? home);
      scope.previousFolder = scope.folder;
      scope.folder = resolvePath(target, scope.folder, this.context);
      if (scope.folder.length > MAX_PATH_LENGTH) this.spend(Infinity);
    } else if (name === 'read') {
      const lines = input?.match(/.+/g) ?? [UNKNOWN];
      for (const variable of operands) scope.set(variable, lines, source ? [source] : []);
    }
  }

  private rememberWrites(command: Command): void {
    const { name, args, folder, redirects } = command;
    const paths = redirects.filter(({ mode }) => mode !== 'read').map(({ path }) => path);
    if (name === 'tee') paths.push(...args.map((arg) => resolvePath(arg, folder, this.context)));
    const output = paths.length > 0 ? getOutput(command, this.context) : null;
    if (output === null) return;
    for (const path of paths) this.written.set(path, `${this.written.get(path) ?? ''}${output}\n`);
  }

  private startInner(command: Command, position: Position): void {
    const launches = getLaunches(command, this.runners, this.context);
    for (const launch of launches) this.launch(launch, position);
    if (launches.length > 0) return;
    const program = findProgram(command);
    const scope = isOneOf(command.name, 'eval source .') ? position.scope : position.scope.fork();
    const inside = { ...position, scope };
    if (program?.from === 'text') {
      if (program.text === UNKNOWN) return;
      if (program.args.length > 0) scope.setArguments(program.args);
      this.walkText(program.text, program.language, inside);
    } else if (program?.from === 'stdin') {
      this.walkText(command.input ?? '', program.language, {
        ...inside,
        source: null,
        input: null,
      });
    } else if (program || command.program.includes('/')) {
      const path = resolvePath(program?.path ?? command.program, command.folder, this.context);
      const text = this.written.get(path) ?? '';
      this.written.delete(path);
      const isCode = /^#!.*(python|node|ruby|perl)/.test(text);
      this.walkText(text, program?.language ?? (isCode ? 'code' : 'sh'), inside);
    }
  }

  private launch(launch: Launch, position: Position): void {
    this.depth++;
    const { location, folder } = launch;
    const scope = location ? this.createScope(REMOTE_HOME, location) : position.scope.fork();
    if (folder) scope.folder = folder;
    if ('script' in launch) this.walkText(launch.script, 'sh', { ...position, scope });
    else {
      // In `env $(cat .env) npm start`, the unknown words are assignments too.
      const isEnv = position.outer?.name === 'env';
      const start = launch.words.findIndex(
        (word, at, all) =>
          !/^\w+=/.test(word) && !(isEnv && word === UNKNOWN && at < all.length - 1),
      );
      for (const word of start < 0 ? [] : launch.words.slice(0, start))
        scope.set(word.slice(0, word.indexOf('=')), [word.slice(word.indexOf('=') + 1)]);
      const { variables = [], substitutions = [] } = position.outer ?? {};
      if (start >= 0)
        this.run(launch.words.slice(start), { variables, substitutions }, { ...position, scope });
    }
    this.depth--;
  }
}

/** The parser would read such a text again for each level, before it gave up. */
function isNestedTooDeep(text: string): boolean {
  if (text.length < 2 * MAX_DEPTH) return false;
  let depth = 0;
  return text
    .split('$(')
    .some((part) => (depth = Math.max(0, depth + 2 - part.split(')').length)) > MAX_DEPTH);
}

function isOnlyStderr(nodes: readonly Redirection[]): boolean {
  return nodes.every(
    ({ operator, descriptor }) =>
      operator.startsWith('<') || (descriptor?.type === 'FileDescriptor' && descriptor.value === 2),
  );
}
