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

/** Nobody runs a log, so writing one prepares nothing for a later step. */
const NO_SCRIPT = /^\/dev\/|\.(log|jsonl?|txt)$/;
const BY_CERTAINTY: readonly FailureImpact[] = ['decisive', 'masked', 'guarded', 'unknown'];

function lowerImpact(position: WalkState, weight: FailureImpact): WalkState {
  const isWeaker = BY_CERTAINTY.indexOf(weight) > BY_CERTAINTY.indexOf(position.impact);
  return isWeaker ? { ...position, impact: weight } : position;
}

export function analyzeSh(command: string, setting: ShellEnvironment): ParsedCommand {
  const { commands, errors } = parse(command);
  if (errors?.[0]) return { calls: [], syntaxError: errors[0].message };
  const reader = new ShWalker();
  reader.list(commands, {
    environment: setting,
    state: createShellState(setting),
    impact: 'decisive',
    base: 0,
  });
  return { calls: reader.calls, syntaxError: null };
}

/** Walks a command line in the order in which it runs, and weighs each call in it. */
class ShWalker {
  readonly calls: SimpleCommand[] = [];
  private hasRunScript = false;
  private hasMadeFolder = false;
  private mayHaveChangedFiles = false;

  list(statements: readonly Statement[], position: WalkState): void {
    for (const [index, { command, background }] of statements.entries()) {
      const next = statements[index + 1];
      // `set -e` overlooks a failure on the left of `&&`.
      const isAndList = command.type === 'AndOr' && command.operators.includes('&&');
      const decides =
        !next || passesOnStatus(next.command) || (position.state.exitsOnError && !isAndList);
      const shell = background ? { ...position, state: forkState(position.state) } : position;
      const here = decides && !background ? shell : lowerImpact(shell, 'masked');
      if (command.type === 'AndOr') this.chain(command, here);
      else this.node(command, here);
    }
  }

  private chain({ commands, operators }: AndOr, position: WalkState): void {
    const firstOr = operators.indexOf('||');
    if (firstOr >= 0 && !operators.includes('&&', firstOr)) {
      const [lead, options] = [commands.slice(0, firstOr), commands.slice(firstOr)];
      const attempts = options.filter((node) => !isFailure(node));
      if (attempts.length === 1) return this.sequence([...lead, ...attempts], position);
      if (lead.length === 0 && attempts.every(isProgram)) return this.options(attempts, position);
    }
    const end = firstOr < 0 ? commands.length : firstOr + 1;
    this.sequence(commands.slice(0, end), firstOr < 0 ? position : lowerImpact(position, 'masked'));
    for (const node of commands.slice(end)) this.node(node, lowerImpact(position, 'guarded'));
  }

  /** `a && b && c`. */
  private sequence(nodes: readonly PipelineNode[], position: WalkState): void {
    let here = position;
    for (const node of nodes) {
      this.node(node, here);
      const isCondition = node.type !== 'Command' || CONDITIONS.has(node.name?.value ?? '');
      if (isCondition) here = lowerImpact(here, 'guarded');
    }
  }

  /** `a || b`: each is tried only after the others failed, so none of them prepares for another. */
  private options(nodes: readonly PipelineNode[], position: WalkState): void {
    const [start, hadRunScript] = [this.calls.length, this.hasRunScript];
    for (const node of nodes) {
      this.hasRunScript = hadRunScript;
      this.node(node, position);
    }
    const alternatives = this.calls.slice(start);
    for (const call of alternatives) call.alternatives = alternatives;
  }

  private node(node: PipelineNode, position: WalkState): void {
    const guarded = lowerImpact(position, 'guarded');
    const inSubshell = (): WalkState => ({ ...position, state: forkState(position.state) });
    switch (node.type) {
      case 'Command':
        return this.command(node, position.state.mayHaveEnded ? guarded : position);
      case 'Pipeline':
        return node.commands.forEach((stage, index) => {
          const decides = index === node.commands.length - 1 && node.prefixes.length === 0;
          this.node(stage, lowerImpact(inSubshell(), decides ? 'decisive' : 'masked'));
        });
      case 'Subshell':
        return this.list(node.body.commands, inSubshell());
      case 'BraceGroup':
        return this.list(node.body.commands, position);
      case 'Redirected':
        return this.node(node.command, position);
      case 'If':
        for (const { clause, then } of [node, ...node.elif]) {
          this.list([...clause.commands, ...then.commands], guarded);
        }
        return this.list(node.else?.commands ?? [], guarded);
      case 'Case':
        return node.items.forEach(({ body }) => this.list(body.commands, guarded));
      case 'TestCommand':
        return;
      default:
        this.mayHaveChangedFiles = true;
        markOpaque(position.state);
    }
  }

  private command(node: Command, position: WalkState): void {
    const before = forkState(position.state);
    const { call, inline } = readSimpleCommand(node, position);
    call.followsScript = this.hasRunScript;
    const entersNewFolder = this.hasMadeFolder && call.uses.some(({ kind }) => kind === 'enter');
    if (this.mayHaveChangedFiles || entersNewFolder) call.impact = 'unknown';
    this.calls.push(call);
    const isKept =
      node.prefix.length === 0 && !call.words.some(({ source }) => /^\w+=/.test(source));
    // A login shell's profile may change PATH.
    if (inline && call.words.some(({ source }) => /^-(\w*l\w*|-login)$/.test(source))) {
      before.assigned.set('PATH', undefined);
    }
    if (inline && isKept && this.inline(inline, { ...position, state: before })) return;

    const name = node.name?.value ?? ':';
    const writes = node.redirects.some(
      (to) =>
        to.type === 'Redirect' &&
        /^&?>[>|]?$/.test(to.operator) &&
        !NO_SCRIPT.test(to.target?.value ?? ''),
    );
    if (call.uses.some(({ kind }) => kind !== 'enter')) this.hasRunScript = true;
    else if (name === 'mkdir') this.hasMadeFolder = true;
    else if (writes || !(READ_ONLY_PROGRAMS.has(name) || CONDITIONS.has(name))) {
      this.mayHaveChangedFiles = true;
    }
  }

  /** Reads the text of `sh -c`, where it stands in the command letter for letter. */
  private inline({ value, source, span }: ShellWord, position: WalkState): boolean {
    if (value === null || source.slice(1, -1) !== value) return false;
    const { commands, errors } = parse(value);
    if (errors?.length) return false;
    this.list(commands, { ...position, base: span.offset + 1 });
    return true;
  }
}

/** `exit 2` or `false`, which after `||` keep a failure a failure. A status has eight bits. */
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

export interface WalkState {
  environment: ShellEnvironment;
  state: ShellState;
  impact: FailureImpact;
  /** Where the parsed text starts in the command. */
  base: number;
}

/** Reads one simple command, and notes in the state what it does to the shell. */
function readSimpleCommand(
  node: Command,
  position: WalkState,
): { call: SimpleCommand; inline: ShellWord | null } {
  const { environment: setting, state, impact: weight, base } = position;
  const lookUp = getVariables(state, setting);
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
    uses: getPathUses(launch, state.folder, setting.platform).filter(
      (use) => keepsPath || !mayBeOnPath(use),
    ),
    folder: state.folder,
    impact: weight,
    followsScript: false,
    alternatives: [],
  };
  call.alternatives.push(call);
  // Assignments before a program are for that program alone, which may be an inner shell.
  const isLasting = !node.name || BUILTINS.has(node.name.value);
  for (const assignment of assignments) assign(assignment, isLasting, position);
  applyBuiltin(call, position);
  return { call, inline: launch.inline };
}

/** bash looks a bare name up on PATH when its folder has no such script. */
function mayBeOnPath({ word, interpreter, exists }: PathUse): boolean {
  return interpreter === 'bash' && !exists && !isPathLike(word);
}

function assign(
  { name, value, append }: Assignment,
  isLasting: boolean,
  position: WalkState,
): void {
  const { state, environment: setting, impact: weight, base } = position;
  const isSure = isLasting && !append && weight !== 'guarded' && value.type === 'Word';
  const text = isSure ? expandWord(value, getVariables(state, setting), base).value : null;
  state.assigned.set(name, text ?? undefined);
}

function applyBuiltin(call: SimpleCommand, { state, environment: setting }: WalkState): void {
  const [first, operand] = call.words;
  const name = first?.value ?? '';
  if (name === 'cd') return changeFolder(call, state, setting);
  if (name === 'set') state.exitsOnError = parseErrexit(call) ?? state.exitsOnError;
  if (/^(command|builtin|time)$/.test(name) && operand?.value === 'cd') state.folder = null;
  if (/^(exit|return|exec)$/.test(name)) state.mayHaveEnded = true;
  if ((name === '.' || name === 'source') && operand && isPathLike(operand)) {
    const use = { word: operand, kind: 'read', interpreter: 'sh' } as const;
    call.uses.push(resolvePathUse(use, state.folder, setting.platform));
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
  // Out of a linked folder, where `cd ..` leads depends on how the host entered it.
  if (word.value?.includes('..') && folder !== null && resolveRealPath(folder) !== folder) return;
  const use = resolvePathUse({ word, kind: 'enter', interpreter: null }, folder, platform);
  call.uses.push(use);
  if (use.exists && call.impact !== 'guarded') state.folder = use.path;
}

/** What a shell knows at one point of a command line. */
export interface ShellState {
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

function getVariables(state: ShellState, setting: ShellEnvironment): Variables {
  return (name) => {
    if (state.isOpaque) return undefined;
    if (state.assigned.has(name)) return state.assigned.get(name);
    if (name === 'PWD') return state.folder ?? undefined;
    return name === 'HOME' ? setting.home : setting.variables(name);
  };
}
