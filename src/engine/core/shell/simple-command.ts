import type { Assignment, Command, Word } from 'unbash';
import { resolveRealPath } from '../paths';
import type { SimpleCommand, PathUse, ShellEnvironment, ShellWord, FailureImpact } from './model';
import { isPathLike, resolvePathUse, getPathUses } from './path-uses';
import { BUILTINS, resolveLaunch } from './programs';
import { markOpaque, getVariables, type ShellState } from './shell-state';
import { expandWord } from './words';

const SETS_ANYTHING = /^(\.|source|eval|read|unset|pushd|popd|alias|trap|getopts)$/;

export interface WalkState {
  environment: ShellEnvironment;
  state: ShellState;
  impact: FailureImpact;
  /** Where the parsed text starts in the command. */
  base: number;
}

/** Reads one simple command, and notes in the state what it does to the shell. */
export function readSimpleCommand(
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
