// Installs and renews the skill that teaches the agent to prove its own hooks.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { exists } from '../../../edit/file-update';
import { overwrite } from '../../../manage/install-guard';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import type { WorkspaceEdit } from '../../../model/workspace-edit';
import { getChecksum } from '../../../text/checksum';
import { InputError } from '../../../text/errors';
import { formatPath, getAssetPath } from '../../../text/paths';
import { readTextOrEmpty } from '../../../text/source-file';
import { getRecipeDestinations } from './add';

/** Raised in a release that changes the text, so that an earlier release doesn't put its own back. */
const VERSION = 1;
const STAMP = /^<!-- Hookbench skill v(\d+) (\w+): .* -->/m;

export interface SkillPlan extends WorkspaceEdit {
  path: string;
  /** Of the file that is there now. `older` and `current` are as Hookbench wrote them. */
  state: 'missing' | 'older' | 'current' | 'newer' | 'changed' | 'foreign';
}

/** Each completes a sentence that starts with the path. */
export const SKILL_DETAILS: Record<SkillPlan['state'], string> = {
  missing: 'is added. The agent finds it in its next conversation.',
  older: 'is renewed.',
  current: 'is up to date.',
  newer: 'is kept: a newer Hookbench wrote it. Update Hookbench.',
  changed: 'is kept: it has been changed. To replace it, delete it and add the skill again.',
  foreign: "is kept: Hookbench didn't write it. Move it away to add the skill.",
};

/** `folder` is one that may hold a `hooks.json`, such as `.agents`. */
export function getSkillPath(folder: string): string {
  return join(folder, 'skills', 'hookbench', 'SKILL.md');
}

/** Each is the path of the skill itself, beside a hooks file that can be added to. */
export function getSkillDestinations(context: Context): ConfigLocation[] {
  return getRecipeDestinations(context).map((it) => ({
    ...it,
    path: getSkillPath(dirname(it.path)),
  }));
}

/** Line ends, and the spaces and quotes that a formatter changes, don't count as the user's change. */
function getSum(text: string): string {
  return getChecksum(text.replace(/[\s'"]/g, ''));
}

function getState(path: string, ours: string): SkillPlan['state'] {
  if (!exists(path)) return 'missing';
  const text = readTextOrEmpty(path);
  const [, version, sum] = STAMP.exec(text) ?? [];
  if (sum === undefined) return 'foreign';
  if (Number(version) > VERSION) return 'newer';
  if (sum !== getSum(text.replace(STAMP, ''))) return 'changed';
  return sum === getSum(ours) ? 'current' : 'older';
}

export function stampSkill(text: string): string {
  return `${text}\n<!-- Hookbench skill v${VERSION} ${getSum(text)}: upgrading renews this file only if it is unchanged. -->\n`;
}

/** It writes nothing. There is an operation only for a skill that is missing or older. */
export function planSkill(path: string): SkillPlan {
  const ours = readFileSync(getAssetPath('skill', 'SKILL.md'), 'utf8');
  const state = getState(path, ours);
  const isWanted = state === 'missing' || state === 'older';
  return { path, state, operations: isWanted ? [overwrite(path, stampSkill(ours))] : [] };
}

export function describeSkill({ path, state }: SkillPlan, context: Context): string {
  return `${formatPath(path, context)} ${SKILL_DETAILS[state]}`;
}

/** Like `planSkill`, but a file that must be kept is an error. */
export function planAddSkill(path: string, context: Context): SkillPlan {
  const plan = planSkill(path);
  if (plan.operations.length > 0 || plan.state === 'current') return plan;
  throw new InputError(describeSkill(plan, context));
}
