import type { Fact } from './fact';

export interface Behaviour extends Fact {
  statement: string;
}

/** What differs between versions of Antigravity, apart from events and tools. */
export const BEHAVIOURS = {
  bomDropsFile: {
    statement: 'A UTF-8 byte order mark drops a workspace or global file.',
    evidence: 'measured',
    before: '1.5.8',
  },
  bomDropsPluginFile: {
    statement: "A UTF-8 byte order mark drops a plugin's file.",
    evidence: 'measured',
    before: '1.3.1',
  },
  registeredPluginsStayInside: {
    statement: "A workspace's plugins.json can register only plugins inside the workspace.",
    evidence: 'measured',
    since: '1.5.2',
  },
  pluginVariables: {
    statement: "A plugin's hooks get PLUGIN_ROOT and, if it is installed, PLUGIN_DATA.",
    evidence: 'measured',
    since: '1.5.3',
  },
  windowsQuotesEscaped: {
    statement: 'On Windows, every " in a command reaches cmd as \\", which breaks quoted paths.',
    evidence: 'measured',
    before: '1.5.8',
  },
  timeoutKillsOnlyShell: {
    statement: 'A timeout kills only the shell, so its child processes keep running.',
    evidence: 'measured',
    before: '1.5.14',
  },
  orderVaries: {
    statement: 'Named hooks run in an order that varies from call to call.',
    evidence: 'measured',
    before: '1.5.15',
  },
  metadataStringDropsReply: {
    statement: "A string value in a systemMessage's metadata drops the whole reply.",
    evidence: 'measured',
    since: '1.5',
  },
  ephemeralDeprecated: {
    statement: 'The ephemeralMessage step is deprecated.',
    evidence: 'measured',
    since: '1.5.14',
  },
  toolCallMayBeNull: {
    statement: 'PostToolUse also fires with a null toolCall.',
    evidence: 'measured',
    before: '1.1.9',
  },
  toolCallHasId: {
    statement: "A payload's toolCall has an id.",
    evidence: 'measured',
    since: '1.5.4',
  },
} satisfies Record<string, Behaviour>;

export const DEFAULT_TIMEOUT_SECONDS = 30;

export const PROMPT_MODELS = ['inherit', 'flash', 'pro', 'flash_lite'];
