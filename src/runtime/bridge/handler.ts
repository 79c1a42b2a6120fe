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
}

export function loadHandler(sourceKey: string, id: string, payload: Payload): Handler {
  const name = `sources/${sourceKey}.json`;
  const text = readFileSync(new URL(name, import.meta.url), 'utf8');
  const record = JSON.parse(text.replace(/^\uFEFF/, '')) as SourceRecord;
  const source =
    record.version === RECORD_VERSION && Object.hasOwn(record.handlers, id) && record.handlers[id];
  if (!source) {
    throw new Error(`${name} has no version ${RECORD_VERSION} handler "${id}". Import again.`);
  }
  const agent = AGENTS[record.agent];
  // The record's paths are relative to hooks.json, and Antigravity starts commands in its folder.
  const project = record.project === null ? findOpenProject(payload) : resolve(record.project);
  const plugin = record.plugin === null ? null : resolve(record.plugin);
  const folders = getFolderVariables(agent, project, plugin);
  if (plugin !== null) {
    const data = process.env.PLUGIN_DATA || createStateFolder('plugin-data', sourceKey);
    Object.assign(folders, { CLAUDE_PLUGIN_DATA: data, PLUGIN_DATA: data });
  }
  const session = agent.sessionVariable ? { [agent.sessionVariable]: payload.conversationId } : {};
  return {
    ...source,
    agent,
    canonicalEvent: getCanonicalEvent(agent, source.event),
    sourceKey,
    project,
    folders,
    env: { ...process.env, PWD: project, ...folders, ...session, ...source.env },
    hasFeedbackHook: Object.values(record.handlers).some(({ event }) => event === FEEDBACK_EVENT),
  };
}

function findOpenProject({ workspacePaths, cwd }: Payload): string {
  const roots = workspacePaths ?? [];
  const candidates = [...roots.filter((root) => root === cwd), ...roots, cwd];
  return candidates.find((folder) => folder && existsSync(folder)) ?? process.cwd();
}
