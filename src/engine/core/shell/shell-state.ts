import type { ShellEnvironment, Variables } from './model';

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

export function createShellState({ folder }: ShellEnvironment): ShellState {
  return { folder, assigned: new Map(), isOpaque: false, exitsOnError: false, mayHaveEnded: false };
}

/** The state of a subshell, whose changes don't reach its parent. */
export function forkState(state: ShellState): ShellState {
  return { ...state, assigned: new Map(state.assigned) };
}

export function markOpaque(state: ShellState): void {
  Object.assign(state, { folder: null, isOpaque: true, mayHaveEnded: true });
}

export function getVariables(state: ShellState, setting: ShellEnvironment): Variables {
  return (name) => {
    if (state.isOpaque) return undefined;
    if (state.assigned.has(name)) return state.assigned.get(name);
    if (name === 'PWD') return state.folder ?? undefined;
    return name === 'HOME' ? setting.home : setting.variables(name);
  };
}
