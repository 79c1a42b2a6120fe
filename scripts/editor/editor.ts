import type { Page } from '@playwright/test';

/** Where one run of an editor keeps its state. */
export interface Profile {
  userData: string;
  extensions: string;
  env: NodeJS.ProcessEnv;
}

export interface WindowRequest extends Profile {
  /** A folder or a `.code-workspace` file. Null gives an empty window. */
  target: string | null;
  trusted: boolean;
  size: { width: number; height: number };
  /** Registers what must be undone, even if the window never opens. */
  onClose(undo: () => unknown): void;
}

/** code-server in a browser, or a desktop editor. */
export interface Editor {
  launcher: string;
  /** The environment that the launcher needs. */
  env(base: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  open(request: WindowRequest): Promise<Page>;
}

export const START_TIMEOUT_MS = 120_000;
/** For anything to appear in an open window, on a busy machine. */
export const WAIT_MS = 45_000;

export function getProfileArgs({ userData, extensions }: Profile): string[] {
  return ['--user-data-dir', userData, '--extensions-dir', extensions];
}

export function getWindowArgs(request: WindowRequest): string[] {
  const trust = request.trusted ? ['--disable-workspace-trust'] : [];
  return [...getProfileArgs(request), '--disable-telemetry', ...trust];
}
