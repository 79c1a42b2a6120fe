// The files and folders in which Antigravity looks for hooks, and those that it ignores.
import { join } from 'node:path';

export const HOOKS_FILE = 'hooks.json';
export const PLUGINS_FOLDER = 'plugins';
export const PLUGIN_REGISTRY = 'plugins.json';
export const AGENTS_FOLDER = 'agents';
export const AGENT_FILE = 'agent.md';
export const USER_SETTINGS = 'config.json';
export const WORKSPACE_FOLDERS = ['.agents', '.agent', '_agents', '_agent'] as const;
export const PLUGIN_MANIFESTS = [
  '.antigravity-plugin/plugin.json',
  '.gemini-plugin/plugin.json',
  'plugin.json',
];

export function getGlobalFolder(home: string): string {
  return join(home, '.gemini', 'config');
}

export function getCliFolder(home: string): string {
  return join(home, '.gemini', 'antigravity-cli');
}

/** Holds the command line's `trustedWorkspaces`. */
export function getCliSettingsPath(home: string): string {
  return join(getCliFolder(home), 'settings.json');
}

/** Where people put hooks that Antigravity doesn't read, grouped by the folder that each path is relative to. */
export const IGNORED_LOCATIONS = {
  project: [
    'hooks.json',
    'hooks/hooks.json',
    '.gemini/hooks.json',
    '.gemini/hooks/hooks.json',
    '.gemini/config/hooks.json',
    '.gemini/antigravity-cli/hooks.json',
    '.gemini/settings.json',
    '.antigravity/hooks.json',
    '.antigravity/settings.json',
    '.vscode/settings.json',
    '.antigravity-plugin/hooks.json',
    '.gemini-plugin/hooks.json',
  ],
  configFolder: ['hooks/hooks.json', 'settings.json'],
  plugin: [
    'hooks/hooks.json',
    '.antigravity-plugin/hooks.json',
    '.gemini-plugin/hooks.json',
    ...PLUGIN_MANIFESTS,
  ],
  home: [
    '.gemini/settings.json',
    '.gemini/antigravity/settings.json',
    '.gemini/antigravity-ide/settings.json',
    '.gemini/antigravity-cli/settings.json',
    '.gemini/antigravity-cli/hooks/hooks.json',
  ],
  /** Older versions may list these, but not run them. That is inferred. */
  legacy: ['.gemini/antigravity-cli/hooks.json', '.gemini/hooks.json'],
};
