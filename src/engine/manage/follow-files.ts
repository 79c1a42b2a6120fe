// What happens to a hook's own files when the hook is renamed, moved, copied or deleted.
import { basename, dirname, extname, join } from 'node:path';
import { getScripts } from '../check/scripts';
import type { Context } from '../model/context';
import type { ConfigLocation, HandlerRef, HookSet } from '../model/hook';
import type { HookEdit } from '../model/hook-edit';
import { TESTS_FOLDER } from '../testing/files';
import { quote } from '../text/format';
import { applyTextEdits } from '../text/span';
import { FilePlan } from './file-plan';
import { deleteGuard, renameGuard, transferGuard } from './follow-guard';
import { renameInProjectFile } from './follow-project';
import { getGuard } from './guard-files';
import { getTestPath, removeFromTests, renameInTests } from './hook-tests';
import type { HookInFile } from './locate';
import { toHookName } from './names';
import { getScriptPath } from './new-script';
import { findOwnFiles } from './own-files';
import { toCommandWord } from './script-path';

/** Test runs don't look in subfolders, so tests that are put here are kept without failing. */
const SET_ASIDE_FOLDER = 'removed';

export function followRename(located: HookInFile, to: string, set: HookSet): FilePlan {
  const { file, hook } = located;
  const plan = new FilePlan(located, set);
  renameGuard(plan, located, to);
  renameInProjectFile(plan, located, to);
  for (const script of plan.files.scripts) {
    const [before, after] = [hook.name, to].map((name) =>
      getScriptPath(name, extname(script.path), file),
    ) as [string, string];
    if (script.whyShared !== null || script.path !== before || after === before) continue;
    plan.scripts.set(script.path, plan.move(script, script.text, after));
  }
  for (const tests of plan.files.tests) {
    const text = renameInTests(tests.text, located, to);
    const wanted = getTestPath(to, file, set.context);
    if (tests.isNamed && tests.own !== null && wanted !== tests.path)
      plan.move(tests, text, wanted);
    else if (text !== tests.text) {
      plan.replace(tests, text);
      plan.notes.push(`The tests in ${plan.show(tests.path)} get the new name.`);
    }
  }
  return plan;
}

export function followTransfer(
  located: HookInFile,
  { kind, to, as }: { kind: 'move' | 'copy'; to: ConfigLocation; as: string },
  set: HookSet,
): FilePlan {
  const plan = new FilePlan(located, set);
  const describe = (subject: string, isMoved: boolean, path: string): void =>
    void plan.notes.push(`${subject} ${isMoved ? 'moved' : 'copied'} to ${plan.show(path)}.`);
  transferGuard(plan, { kind, to, as });
  for (const script of plan.files.scripts.filter(({ isStandalone }) => isStandalone)) {
    const path = plan.copy(script, script.text, getScriptPath(as, extname(script.path), to));
    plan.scripts.set(script.path, path);
    const isMoved = kind === 'move' && script.whyShared === null;
    if (isMoved) plan.replace(script, null);
    describe(`${plan.show(script.path)} is`, isMoved, path);
  }
  for (const tests of plan.files.tests) {
    const wanted = getTestPath(as, to, set.context);
    const rename = (text: string): string => renameInTests(text, located, as);
    if (tests.own === null || dirname(wanted) === dirname(tests.path)) {
      if (kind === 'move') plan.replace(tests, rename(tests.text));
    } else {
      const path = plan.copy(tests, rename(tests.own), wanted);
      if (kind === 'move') plan.replace(tests, tests.rest && rename(tests.rest));
      describe(`Its tests in ${plan.show(tests.path)} are`, kind === 'move', path);
    }
    const { rest, path } = tests;
    if (kind === 'copy' || dirname(wanted) === dirname(path) || rest === null) continue;
    if (removeFromTests(rest, located) === rest) continue;
    plan.warnings.push(
      `${plan.show(path)} has tests that need ${quote(as)} together with other hooks. They stay, and fail where it doesn't run.`,
    );
  }
  return plan;
}

/** Deletes only what Hookbench wrote, is unchanged, and nothing else uses. */
export function followDelete(located: HookInFile, set: HookSet): FilePlan {
  const plan = new FilePlan(located, set);
  const { scripts, tests, otherScripts, state } = plan.files;
  deleteGuard(plan);
  for (const script of scripts) {
    if (script.whyShared !== null) plan.keep(script.path, script.whyShared);
    else if (script.isUnchanged) plan.remove(script);
    else plan.keep(script.path, `you ${script.isUnchanged === null ? 'may ' : ''}have changed it`);
  }
  otherScripts.forEach((path) => plan.keep(path, 'it is your own script'));
  for (const file of tests) {
    if (file.isUnchanged && file.rest === null) {
      plan.remove(file);
      continue;
    }
    if (file.own !== null) {
      const wanted = join(dirname(file.path), SET_ASIDE_FOLDER, basename(file.path));
      plan.notes.push(
        `Its tests in ${plan.show(file.path)} are moved to ${plan.show(plan.copy(file, file.own, wanted))}, where they don't run.`,
      );
    }
    const rest = file.rest && (file.isLinked ? file.rest : removeFromTests(file.rest, located));
    plan.replace(file, rest);
    if (file.rest === null || removeFromTests(file.rest, located) === file.rest) continue;
    plan.warnings.push(
      file.isLinked
        ? `${plan.show(file.path)} is a link or in a linked folder, so it is left as it is. Its tests of this hook will fail.`
        : `Tests of several hooks in ${plan.show(file.path)} no longer expect this one to run. Check that they still pass.`,
    );
  }
  state.forEach((path) => plan.keep(path, 'it holds what the recipe saved, for every workspace'));
  return plan;
}

/**
 * Treats the handler as a hook of its own that is deleted. While the event has another handler in
 * the hook, its tests can't be told from that one's, and the result is null.
 */
export function followHandlerRemoval(
  { file, hook, handler }: HandlerRef,
  set: HookSet,
): FilePlan | null {
  const others = hook.handlers.filter((it) => it !== handler);
  if (others.some(({ event }) => event === handler.event)) return null;
  const removed = { ...hook, handlers: [handler] };
  const parts = others.length > 0 ? [removed, { ...hook, handlers: others }] : [removed];
  const split = { ...file, hooks: file.hooks.flatMap((it) => (it === hook ? parts : it)) };
  const files = set.files.map((it) => (it === file ? split : it));
  return followDelete({ file: split, hook: removed }, { ...set, files });
}

/** The hook's tests for a plugin, by their path in its folder. */
export function getPackedTests(
  located: HookInFile,
  set: HookSet,
): { source: string; path: string; text: string }[] {
  const own = findOwnFiles(located, set).tests.flatMap(({ path, own: text }) =>
    text ? [{ source: path, text }] : [],
  );
  const stem = `${TESTS_FOLDER}/${toHookName(located.hook.name)}`;
  return own.map((test, index) => ({
    ...test,
    path: `${stem}${index === 0 ? '' : `-${index + 1}`}.json`,
  }));
}

/** The edits that make a hook's commands name its scripts and policy by their new paths. */
export function redirectCommands(
  { file, hook }: HookInFile,
  scripts: ReadonlyMap<string, string>,
  context: Context,
): HookEdit[] {
  return hook.handlers.flatMap((handler) => {
    const ref = { file, hook, handler };
    const guard = getGuard(ref, context);
    const policy = guard && {
      ...guard,
      path: guard.policy,
      commandSpan: guard.policySpan,
      interpreter: 'node',
    };
    const edits = [...getScripts(ref, context), ...(policy ? [policy] : [])].flatMap((script) => {
      const path = scripts.get(script.path);
      if (path === undefined) return [];
      const { commandSpan, interpreter, folder } = script;
      const from = { ...file, workingDirectory: folder };
      const content = toCommandWord(path, from, context, { isProgram: interpreter === null });
      return [{ ...commandSpan, content }];
    });
    if (edits.length === 0) return [];
    const changes = { command: applyTextEdits(handler.command, edits) };
    return [{ kind: 'change-handler', hook: hook.name, handlerId: handler.id, changes }];
  });
}
