import {
  parse,
  type AndOr,
  type Assignment,
  type Command,
  type PipelineNode,
  type Statement,
  type Word,
} from 'unbash';
import { resolveRealPath } from '../text/paths';
import { expandWord } from './expand';
import type {
  FailureImpact,
  ParsedCommand,
  PathUse,
  ShellEnvironment,
  ShellWord,
  SimpleCommand,
  Variables,
} from './model';
import { getPathUses, isPathLike, resolvePathUse } from './path-uses';
import { BUILTINS, CONDITIONS, READ_ONLY_PROGRAMS, resolveLaunch } from './programs';

/** A redirect to one of these can't create a script that a later command runs. */
const DATA_FILE = /^\/dev\/|\.(log|jsonl?|txt)$/;
const BY_CERTAINTY: readonly FailureImpact[] = ['decisive', 'masked', 'guarded', 'unknown'];

function lowerImpact(walk: WalkState, impact: FailureImpact): WalkState {
  const isLower = BY_CERTAINTY.indexOf(impact) > BY_CERTAINTY.indexOf(walk.impact);
  return isLower ? { ...walk, impact } : walk;
}

export function analyzeSh(command: string, environment: ShellEnvironment): ParsedCommand {
  const { commands, errors } = parse(command);
  if (errors?.[0]) return { calls: [], syntaxError: errors[0].message };
  const walker = new ShWalker();
  walker.walkList(commands, {
    environment,
    state: createShellState(environment),
    impact: 'decisive',
    base: 0,
  });
  return { calls: walker.calls, syntaxError: null };
}

/** Walks a command line in the order in which it runs, and works out what each failure would do. */
class ShWalker {
  readonly calls: SimpleCommand[] = [];
  private hasRunScript = false;
  private hasMadeFolder = false;
  private mayHaveChangedFiles = false;

  walkList(statements: readonly Statement[], walk: WalkState): void {
    for (const [index, { command, background }] of statements.entries()) {
      const next = statements[index + 1];
      // `set -e` overlooks a failure on the left of `&&`.
      const isAndList = command.type === 'AndOr' && command.operators.includes('&&');
      const decides =
        !next || passesOnStatus(next.command) || (walk.state.exitsOnError && !isAndList);
      const shell = background ? { ...walk, state: forkState(walk.state) } : walk;
      const here = decides && !background ? shell : lowerImpact(shell, 'masked');
      if (command.type === 'AndOr') this.walkChain(command, here);
      else this.walkNode(command, here);
    }
  }

  private walkChain({ commands, operators }: AndOr, walk: WalkState): void {
    const firstOr = operators.indexOf('||');
    if (firstOr >= 0 && !operators.includes('&&', firstOr)) {
      const [lead, alternatives] = [commands.slice(0, firstOr), commands.slice(firstOr)];
      const attempts = alternatives.filter((node) => !isFailure(node));
      if (attempts.length === 1) return this.walkSequence([...lead, ...attempts], walk);
      if (lead.length === 0 && attempts.every(isProgram))
        return this.walkAlternatives(attempts, walk);
    }
    const end = firstOr < 0 ? commands.length : firstOr + 1;
    this.walkSequence(commands.slice(0, end), firstOr < 0 ? walk : lowerImpact(walk, 'masked'));
    for (const node of commands.slice(end)) this.walkNode(node, lowerImpact(walk, 'guarded'));
  }

  /** `a && b && c`. */
  private walkSequence(nodes: readonly PipelineNode[], walk: WalkState): void {
    let here = walk;
    for (const node of nodes) {
      this.walkNode(node, here);
      const isCondition = node.type !== 'Command' || CONDITIONS.has(node.name?.value ?? '');
      if (isCondition) here = lowerImpact(here, 'guarded');
    }
  }

  /** `a || b`: each runs only if those before it failed, so none can have made another's files. */
  private walkAlternatives(nodes: readonly PipelineNode[], walk: WalkState): void {
    const [start, hadRunScript] = [this.calls.length, this.hasRunScript];
    for (const node of nodes) {
      this.hasRunScript = hadRunScript;
      this.walkNode(node, walk);
    }
    const alternatives = this.calls.slice(start);
    for (const call of alternatives) call.alternatives = alternatives;
  }

  private walkNode(node: PipelineNode, walk: WalkState): void {
    const guarded = lowerImpact(walk, 'guarded');
    const inSubshell = (): WalkState => ({ ...walk, state: forkState(walk.state) });
    switch (node.type) {
      case 'Command':
        return this.walkCommand(node, walk.state.mayHaveEnded ? guarded : walk);
      case 'Pipeline':
        return node.commands.forEach((stage, index) => {
          const decides = index === node.commands.length - 1 && node.prefixes.length === 0;
          this.walkNode(stage, lowerImpact(inSubshell(), decides ? 'decisive' : 'masked'));
        });
      case 'Subshell':
        return this.walkList(node.body.commands, inSubshell());
      case 'BraceGroup':
        return this.walkList(node.body.commands, walk);
      case 'Redirected':
        return this.walkNode(node.command, walk);
      case 'If':
        for (const { clause, then } of [node, ...node.elif]) {
          this.walkList([...clause.commands, ...then.commands], guarded);
        }
        return this.walkList(node.else?.commands ?? [], guarded);
      case 'Case':
        return node.items.forEach(({ body }) => this.walkList(body.commands, guarded));
      case 'TestCommand':
        return;
      default:
        this.mayHaveChangedFiles = true;
        markOpaque(walk.state);
    }
  }

  private walkCommand(node: Command, walk: WalkState): void {
    const before = forkState(walk.state);
    const { call, inline } = analyzeSimpleCommand(node, walk);
    call.followsScript = this.hasRunScript;
    const entersNewFolder = this.hasMadeFolder && call.uses.some(({ kind }) => kind === 'enter');
    if (this.mayHaveChangedFiles || entersNewFolder) call.impact = 'unknown';
    this.calls.push(call);
    const keepsVariables =
      node.prefix.length === 0 && !call.words.some(({ source }) => /^\w+=/.test(source));
    // A login shell's profile may change PATH.
    if (inline && call.words.some(({ source }) => /^-(\w*l\w*|-login)$/.test(source))) {
      before.assigned.set('PATH', undefined);
    }
    if (inline && keepsVariables && this.walkInline(inline, { ...walk, state: before })) return;

    const name = node.name?.value ?? ':';
    const writes = node.redirects.some(
      (to) =>
        to.type === 'Redirect' &&
        /^&?>[>|]?$/.test(to.operator) &&
        !DATA_FILE.test(to.target?.value ?? ''),
    );
    if (call.uses.some(({ kind }) => kind !== 'enter')) this.hasRunScript = true;
    else if (name === 'mkdir') this.hasMadeFolder = true;
    else if (writes || !(READ_ONLY_PROGRAMS.has(name) || CONDITIONS.has(name))) {
      this.mayHaveChangedFiles = true;
    }
  }

  /** Reads the text of `sh -c`, unless it has escapes, which would shift the spans. */
  private walkInline({ value, source, span }: ShellWord, walk: WalkState): boolean {
    if (value === null || source.slice(1, -1) !== value) return false;
    const { commands, errors } = parse(value);
    if (errors?.length) return false;
    this.walkList(commands, { ...walk, base: span.offset + 1 });
    return true;
  }
}

/** `exit 2` or `false`, so `a || exit 2` still fails when `a` does. Statuses wrap at 256. */
function isFailure(node: PipelineNode): boolean {
  if (node.type !== 'Command') return false;
  const [status] = node.args;
  const name = node.name?.value;
  return name === 'false' || (name === 'exit' && Number(status?.value) % 256 !== 0);
}

/** `exit $?`, which ends the shell with the status of the step before it. */
function passesOnStatus(node: Statement['command']): boolean {
  if (node.type !== 'Command' || node.name?.value !== 'exit') return false;
  return /^"?\$\?"?$/.test(node.args[0]?.text ?? '$?');
}

function isProgram(node: PipelineNode): boolean {
  const name = node.type === 'Command' ? node.name?.value : undefined;
  return name !== undefined && !READ_ONLY_PROGRAMS.has(name) && !CONDITIONS.has(name);
}

const SETS_ANYTHING = /^(\.|source|eval|read|unset|pushd|popd|alias|trap|getopts)$/;

interface WalkState {
  environment: ShellEnvironment;
  state: ShellState;
  impact: FailureImpact;
  /** Where the parsed text starts in the command. */
  base: number;
}

/** Reads one simple command, and notes in the state what it does to the shell. */
function analyzeSimpleCommand(
  node: Command,
  walk: WalkState,
): { call: SimpleCommand; inline: ShellWord | null } {
  const { environment, state, impact, base } = walk;
  const lookUp = getVariables(state, environment);
  const words = [node.name, ...node.args]
    .filter((word): word is Word => word?.type === 'Word')
    .map((word) => expandWord(word, lookUp, base));
  const assignments = [...node.prefix, ...node.args].filter((item) => item.type === 'Assignment');
  const launch = resolveLaunch(words);
  const program = launch.programs.findLast((word) => !isPathLike(word));
  const keepsPath =
    !state.isOpaque &&
    !state.assigned.has('PATH') &&
    !assignments.some(({ name }) => name === 'PATH');
  const call: SimpleCommand = {
    words,
    program: program?.value && keepsPath && !BUILTINS.has(program.value) ? program : null,
    uses: getPathUses(launch, state.folder, environment.platform).filter(
      (use) => keepsPath || !mayBeOnPath(use),
    ),
    folder: state.folder,
    impact,
    followsScript: false,
    alternatives: [],
  };
  call.alternatives.push(call);
  // Assignments before a program are for that program alone, which may be an inner shell.
  const isLasting = !node.name || BUILTINS.has(node.name.value);
  for (const assignment of assignments) assign(assignment, isLasting, walk);
  applyBuiltin(call, walk);
  return { call, inline: launch.inline };
}

/** bash looks a bare name up on PATH when its folder has no such script. */
function mayBeOnPath({ word, interpreter, exists }: PathUse): boolean {
  return interpreter === 'bash' && !exists && !isPathLike(word);
}

function assign({ name, value, append }: Assignment, isLasting: boolean, walk: WalkState): void {
  const { state, environment, impact, base } = walk;
  const isSure = isLasting && !append && impact !== 'guarded' && value.type === 'Word';
  const text = isSure ? expandWord(value, getVariables(state, environment), base).value : null;
  state.assigned.set(name, text ?? undefined);
}

function applyBuiltin(call: SimpleCommand, { state, environment }: WalkState): void {
  const [first, operand] = call.words;
  const name = first?.value ?? '';
  if (name === 'cd') return changeFolder(call, state, environment);
  if (name === 'set') state.exitsOnError = parseErrexit(call) ?? state.exitsOnError;
  if (/^(command|builtin|time)$/.test(name) && operand?.value === 'cd') state.folder = null;
  if (/^(exit|return|exec)$/.test(name)) state.mayHaveEnded = true;
  if ((name === '.' || name === 'source') && operand && isPathLike(operand)) {
    const use = { word: operand, kind: 'read', interpreter: 'sh' } as const;
    call.uses.push(resolvePathUse(use, state.folder, environment.platform));
  }
  const assignsByDefault = call.words.some(({ source }) => /\$\{\w+:?=/.test(source));
  if (SETS_ANYTHING.test(name) || assignsByDefault) markOpaque(state);
}

/** Undefined for a `set` that is about other options. */
function parseErrexit({ words }: SimpleCommand): boolean | undefined {
  const options = words.map(({ source }) => source).join(' ');
  const sign = / ([-+])(?:[a-z]*e|[a-z]*o errexit)/.exec(options)?.[1];
  return sign === undefined ? undefined : sign === '-';
}

function changeFolder(
  call: SimpleCommand,
  state: ShellState,
  { platform }: ShellEnvironment,
): void {
  const { folder } = state;
  const [, word, extra] = call.words;
  state.folder = null;
  if (!word || extra || word.source.startsWith('-')) return;
  // In a symlinked folder, where `cd ..` leads depends on the path by which the agent entered it.
  if (word.value?.includes('..') && folder !== null && resolveRealPath(folder) !== folder) return;
  const use = resolvePathUse({ word, kind: 'enter', interpreter: null }, folder, platform);
  call.uses.push(use);
  if (use.exists && call.impact !== 'guarded') state.folder = use.path;
}

/** What a shell knows at one point of a command line. */
interface ShellState {
  folder: string | null;
  /** Variables that the command has set; undefined for a value that can't be known. */
  assigned: Map<string, string | undefined>;
  /** Set once `source`, `eval` or the like may have set anything. */
  isOpaque: boolean;
  exitsOnError: boolean;
  /** Set once a step may have ended the shell, so that all after it is conditional. */
  mayHaveEnded: boolean;
}

function createShellState({ folder }: ShellEnvironment): ShellState {
  return { folder, assigned: new Map(), isOpaque: false, exitsOnError: false, mayHaveEnded: false };
}

/** The state of a subshell, whose changes don't reach its parent. */
function forkState(state: ShellState): ShellState {
  return { ...state, assigned: new Map(state.assigned) };
}

function markOpaque(state: ShellState): void {
  Object.assign(state, { folder: null, isOpaque: true, mayHaveEnded: true });
}

function getVariables(state: ShellState, environment: ShellEnvironment): Variables {
  return (name) => {
    if (state.isOpaque) return undefined;
    if (state.assigned.has(name)) return state.assigned.get(name);
    if (name === 'PWD') return state.folder ?? undefined;
    return name === 'HOME' ? environment.home : environment.variables(name);
  };
}
