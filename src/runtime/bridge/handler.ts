// Loads an imported handler from its record, with the folders and variables that its agent gave it.

import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  AGENTS,
  getCanonicalEvent,
  getFolderVariables,
  type Agent,
  type CanonicalEvent,
} from '../../engine/agents/agents';
import { FEEDBACK_EVENT, RECORD_VERSION, type SourceHandler, type SourceRecord } from './formats';
import type { Payload } from './payload';
import { createStateFolder } from './state';

export interface Handler extends Omit<SourceHandler, 'env'> {
  agent: Agent;
  canonicalEvent: CanonicalEvent | null;
  /** The name of its record. */
  sourceKey: string;
  /** Absolute. The script runs there. */
  project: string;
  /** The variables that name a folder. */
  folders: Record<string, string>;
  env: NodeJS.ProcessEnv;
  hasFeedbackHook: boolean;
  hooksFolder: string;
  /** The handlers before it in its record, with their ids. */
  earlier: [string, SourceHandler][];
}

/** Antigravity starts a command in the folder of its hooks.json. */
interface HandlerRef {
  sourceKey: string;
  id: string;
  hooksFolder: string;
}

export function readRecord(sourceKey: string): SourceRecord {
  const text = readFileSync(new URL(`sources/${sourceKey}.json`, import.meta.url), 'utf8');
  return JSON.parse(text.replace(/^\uFEFF/, '')) as SourceRecord;
}

export function loadHandler(
  record: SourceRecord,
  { sourceKey, id, hooksFolder }: HandlerRef,
  payload: Payload,
): Handler {
  const name = `sources/${sourceKey}.json`;
  const source =
    record.version === RECORD_VERSION && Object.hasOwn(record.handlers, id) && record.handlers[id];
  if (!source) {
    throw new Error(`${name} has no version ${RECORD_VERSION} handler "${id}". Import again.`);
  }
  const agent = AGENTS[record.agent];
  const handlers = Object.entries(record.handlers);
  const project =
    record.project === null ? findOpenProject(payload) : resolve(hooksFolder, record.project);
  const plugin = record.plugin === null ? null : resolve(hooksFolder, record.plugin);
  const folders = getFolderVariables(agent, project, plugin);
  if (plugin !== null) {
    const data = process.env.PLUGIN_DATA || createStateFolder('plugin-data', sourceKey);
    Object.assign(folders, { CLAUDE_PLUGIN_DATA: data, PLUGIN_DATA: data });
  }
  const session = agent.sessionVariable ? { [agent.sessionVariable]: payload.conversationId } : {};
  return {
    ...source,
    if: agent.hasConditions ? source.if : undefined,
    agent,
    canonicalEvent: getCanonicalEvent(agent, source.event),
    sourceKey,
    project,
    folders,
    env: { ...process.env, PWD: project, ...folders, ...session, ...source.env },
    hasFeedbackHook: handlers.some(([, { event }]) => event === FEEDBACK_EVENT),
    hooksFolder,
    earlier: handlers.slice(
      0,
      handlers.findIndex(([other]) => other === id),
    ),
  };
}

function findOpenProject({ workspacePaths, cwd }: Payload): string {
  const roots = workspacePaths ?? [];
  const candidates = [...roots.filter((root) => root === cwd), ...roots, cwd];
  return candidates.find((folder) => folder && existsSync(folder)) ?? process.cwd();
}
