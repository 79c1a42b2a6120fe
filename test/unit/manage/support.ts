import { readdirSync, statSync } from 'node:fs';
import {
  applyEdit,
  checkFile,
  getHookDestinations,
  locateHook,
  type HookSet,
  type Plan,
  type Scope,
} from '../../../src/engine/index';
import type { Sandbox } from '../../support/sandbox';

export const TEAM_HOOKS = '.agents/gg/team-hooks.json';
export const USER_TEAM_HOOKS = '~/.agents/gg/team-hooks.json';
export const NO_TEAM_HOOKS = { version: 1, hooks: {} };

export function findLocation(set: HookSet, scope: Scope, system = 'antigravity') {
  return getHookDestinations(set).find(
    (location) => location.scope === scope && location.system === system,
  )!;
}

export async function loadHook(box: Sandbox, file: string, hook: string) {
  const set = await box.load();
  return { set, located: locateHook(set, { file: box.path(file), hook }) };
}

export async function done(plan: Plan | Promise<Plan>) {
  return applyEdit(await plan);
}

export function getProblems(set: HookSet) {
  return set.files
    .flatMap((file) => checkFile(file, set).findings)
    .filter(({ severity }) => severity !== 'hint')
    .map(({ message }) => message);
}

export function readAll(box: Sandbox, folder = '.agents') {
  const names = readdirSync(box.path(folder), { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => statSync(box.path(`${folder}/${name}`)).isFile());
  return Object.fromEntries(files.map((name) => [name, box.read(`${folder}/${name}`)]));
}

export const listFiles = (box: Sandbox, folder?: string) => Object.keys(readAll(box, folder));
