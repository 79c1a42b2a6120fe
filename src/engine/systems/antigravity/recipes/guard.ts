// The files of a recipe that runs the guard: its policy, the runtime, and other agents' settings.
import { basename } from 'node:path';
import { GUARD_FILE } from '../../../../runtime/guard/formats';
import { parsePolicy } from '../../../../runtime/guard/policy';
import { getPolicyPath } from '../../../manage/follow-guard';
import { getRuntimePath, planRuntime, type GuardStep } from '../../../manage/install-guard';
import type { Context } from '../../../model/context';
import type { GuardFiles } from '../../../model/guard';
import type { ConfigLocation } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { formatPath, tryStat } from '../../../text/paths';
import { readTextOrEmpty } from '../../../text/source-file';
import { createPositionFinder } from '../../../text/span';
import { readRecipeFile } from './catalog';

export function getGuardFiles(hook: string, location: ConfigLocation): GuardFiles {
  return { policy: getPolicyPath(hook, location), runtime: getRuntimePath(location) };
}

/** The command means the same in sh and in cmd. It runs in the folder of hooks.json. */
export function formatGuardCommand(policy: string): string {
  return `node hooks/${GUARD_FILE} hooks/${basename(policy)}`;
}

/** Writes what is missing. A policy that is there, such as one that a removal kept, is used as it is. */
export function planGuardFiles(
  recipe: string,
  { policy, runtime }: GuardFiles,
  context: Context,
): GuardStep {
  const step = planRuntime(runtime, context);
  const text = readRecipeFile(recipe, 'policy.json');
  if (tryStat(policy) === null) {
    return { ...step, operations: [...step.operations, { kind: 'create', path: policy, text }] };
  }
  const [found, shown] = [readTextOrEmpty(policy), formatPath(policy, context)];
  const [problem] = parsePolicy(found).problems;
  if (problem) {
    const { line } = createPositionFinder(found)(problem.span.offset);
    throw new InputError(
      `Nothing was changed: ${shown} is there already, and the guard would refuse every call with it. Line ${line}: ${problem.message}`,
    );
  }
  const notes = found === text ? [] : [`${shown} is there already, and is used as it is.`];
  return { ...step, notes: [...step.notes, ...notes] };
}
