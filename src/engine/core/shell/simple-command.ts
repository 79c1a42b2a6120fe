import type { Assignment, Command, Word } from 'unbash';
import { realPath } from '../paths';
import type { Call, PathUse, ShellSetting, ShellWord, Weight } from './model';
import { isPathLike, pathUse, usesOf } from './path-uses';
import { BUILTINS, launchOf } from './programs';
import { becomeOpaque, variablesOf, type ShellState } from './shell-state';
import { expandWord } from './words';

const SETS_ANYTHING = /^(\.|source|eval|read|unset|pushd|popd|alias|trap|getopts)$/;

export interface Position {
  setting: ShellSetting;
  state: ShellState;
  weight: Weight;
  /** Where the parsed text starts in the command. */
  base: number;
}

/** Reads one simple command, and notes in the state what it does to the shell. */
export function readSimpleCommand(
  node: Command,
  position: Position,
): { call: Call; inline: ShellWord | null } {
  const { setting, state, weight, base } = position;
  const lookUp = variablesOf(state, setting);
  const words = [node.name, ...node.args]
    .filter((word): word is Word => word?.type === 'Word')
    .map((word) => expandWord(word, lookUp, base));
  const assignments = [...node.prefix, ...node.args].filter((item) => item.type === 'Assignment');
  const launch = launchOf(words);
  const program = launch.programs.findLast((word) => !isPathLike(word));
  const keepsPath =
    !state.isOpaque &&
    !state.assigned.has('PATH') &&
    !assignments.some(({ name }) => name === 'PATH');
  const call: Call = {
    words,
    program: program?.value && keepsPath && !BUILTINS.has(program.value) ? program : null,
    uses: usesOf(launch, state.folder, setting.platform).filter(
      (use) => keepsPath || !mayBeOnPath(use),
    ),
    folder: state.folder,
    weight,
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

function assign({ name, value, append }: Assignment, isLasting: boolean, position: Position): void {
  const { state, setting, weight, base } = position;
  const isSure = isLasting && !append && weight !== 'guarded' && value.type === 'Word';
  const text = isSure ? expandWord(value, variablesOf(state, setting), base).value : null;
  state.assigned.set(name, text ?? undefined);
}

function applyBuiltin(call: Call, { state, setting }: Position): void {
  const [first, operand] = call.words;
  const name = first?.value ?? '';
  if (name === 'cd') return changeFolder(call, state, setting);
  if (name === 'set') state.exitsOnError = exitsOnErrorAfter(call) ?? state.exitsOnError;
  if (/^(command|builtin|time)$/.test(name) && operand?.value === 'cd') state.folder = null;
  if (/^(exit|return|exec)$/.test(name)) state.mayHaveEnded = true;
  if ((name === '.' || name === 'source') && operand && isPathLike(operand)) {
    const use = { word: operand, kind: 'read', interpreter: 'sh' } as const;
    call.uses.push(pathUse(use, state.folder, setting.platform));
  }
  const assignsByDefault = call.words.some(({ source }) => /\$\{\w+:?=/.test(source));
  if (SETS_ANYTHING.test(name) || assignsByDefault) becomeOpaque(state);
}

/** Undefined for a `set` that is about other options. */
function exitsOnErrorAfter({ words }: Call): boolean | undefined {
  const options = words.map(({ source }) => source).join(' ');
  const sign = / ([-+])(?:[a-z]*e|[a-z]*o errexit)/.exec(options)?.[1];
  return sign === undefined ? undefined : sign === '-';
}

function changeFolder(call: Call, state: ShellState, { platform }: ShellSetting): void {
  const { folder } = state;
  const [, word, extra] = call.words;
  state.folder = null;
  if (!word || extra || word.source.startsWith('-')) return;
  // Out of a linked folder, where `cd ..` leads depends on how the host entered it.
  if (word.value?.includes('..') && folder !== null && realPath(folder) !== folder) return;
  const use = pathUse({ word, kind: 'enter', interpreter: null }, folder, platform);
  call.uses.push(use);
  if (use.exists && call.weight !== 'guarded') state.folder = use.path;
}
