// Moves a guard recipe from the script that the first release wrote to the runtime and a policy.
import { FilePlan } from '../../../manage/file-plan';
import { renameInTests } from '../../../manage/hook-tests';
import { planRuntime } from '../../../manage/install-guard';
import { findUnusedPath } from '../../../manage/names';
import { createHookFileEdit } from '../../../manage/plan';
import { hashTests } from '../../../manage/stamp';
import { createMatcher } from '../../../manage/tools';
import { getHandlers, type HandlerRef, type HookSet } from '../../../model/hook';
import { findFirstScript, type FirstScript } from '../guard/first-scripts';
import { SYSTEM_ID } from '../model';
import { getRecipe, readRecipeFile } from '../recipes/catalog';
import { formatGuardCommand, getGuardFiles } from '../recipes/guard';
import type { UpgradeItem } from './model';

export function findScriptUpgrades(set: HookSet): UpgradeItem[] {
  const files = set.files.filter(({ system, loads }) => system === SYSTEM_ID && loads);
  return getHandlers(files).flatMap((ref): UpgradeItem[] => {
    const script = findFirstScript(ref);
    if (!script) return [];
    const item = { kind: 'script', path: script.path, isGlobal: ref.file.root === null };
    if (script.isUnchanged) return [{ ...item, status: 'upgraded', ...convert(ref, script, set) }];
    const detail = 'is kept: you have changed it. For the newer rules, run "hookbench add guard".';
    return [{ ...item, status: 'kept', detail, operations: [] }];
  });
}

function convert(
  { file, hook, handler }: HandlerRef,
  { path, recipe, tests: shippedTests, matcher: shippedMatcher }: FirstScript,
  set: HookSet,
): Pick<UpgradeItem, 'detail' | 'operations'> {
  const plan = new FilePlan({ file, hook }, set);
  const guard = getGuardFiles(hook.name, file);
  const policy = findUnusedPath(guard.policy);
  const script = plan.files.scripts.find((it) => it.path === path);
  if (script?.whyShared === null) plan.replace(script, null);
  else plan.keep(path, script?.whyShared ?? 'it is a link');
  for (const tests of plan.files.tests) {
    if (tests.isLinked || hashTests(tests.text, hook.name) !== shippedTests) continue;
    const shipped = { file, hook: { ...hook, name: recipe } };
    plan.replace(tests, renameInTests(readRecipeFile(recipe, 'tests.json'), shipped, hook.name));
    plan.notes.push(`${plan.show(tests.path)} is renewed.`);
  }
  // The guard judges more tools than the script did. A matcher that the user chose stays.
  const matcher =
    handler.matcher === shippedMatcher
      ? createMatcher(getRecipe(recipe).handlers[0]?.tools ?? [], SYSTEM_ID, set.context)
      : handler.matcher;
  if (matcher !== handler.matcher) plan.notes.push('Its hook now runs for more tools.');
  const changes = { command: formatGuardCommand(policy), matcher };
  return {
    detail: [`is replaced by the guard, with the policy ${plan.show(policy)}.`, ...plan.notes].join(
      ' ',
    ),
    operations: [
      ...planRuntime(guard.runtime, set.context).operations,
      { kind: 'create', path: policy, text: readRecipeFile(recipe, 'policy.json') },
      createHookFileEdit(file, {
        kind: 'change-handler',
        hook: hook.name,
        handlerId: handler.id,
        changes,
      }),
      ...plan.operations,
    ],
  };
}
