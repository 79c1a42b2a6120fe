// Works out what a listing, a run or a check of some hook files leaves out.
import { UNREADABLE_RULE, type FileReport } from '../model/finding';
import { getHandlers, type HandlerRef, type HookFile, type HookSet } from '../model/hook';
import type { Context } from '../model/context';
import type { Note } from '../model/trace';
import type { Unchecked } from '../model/unchecked';
import { MAX_COMMAND_LENGTH } from '../shell/model';
import { getSystem, SYSTEMS } from '../systems/registry';
import { formatNames } from '../text/format';
import type { OpenedFile } from './hook-set';
import { acceptIgnored, createIgnoreTest, describeIgnored } from '../project/ignored';
import { bashSyntax, isTooLongToSearch } from './rules/bash-syntax';
import { analyzeHandlerCommand } from './rules/handler-command';

/** Everything whose hooks are missing from a listing or a run of the set. */
export function getUnchecked(set: HookSet): Unchecked[] {
  const all = [...set.files.flatMap(describeUnloadedFile), ...(set.skipped ?? [])];
  return acceptIgnored(all, set.context);
}

/** What a listing must add to "active". A check reports the same as a finding. */
export function getUntrusted({ files, context }: HookSet): Unchecked[] {
  return SYSTEMS.flatMap((system) => {
    const own = files.filter((file) => file.system === system.id);
    return system.findUntrusted?.(own, context) ?? [];
  });
}

function describeUnloadedFile(file: HookFile): Unchecked[] {
  const { path, system, discovery, loads, failure, plugin } = file;
  const isOff = plugin?.enabled === false || Boolean(plugin?.replacedBy);
  const common = { path, system, level: isOff ? 'info' : 'warning' } as const;
  const { title } = getSystem(system);
  if (discovery === 'misplaced') {
    const reason = `${title} doesn't read hooks there, so they never run. "hookbench check" says where they belong.`;
    return [{ ...common, rule: 'misplaced-file', reason }];
  }
  if (!failure) return [];
  if (loads === null) return [{ ...common, rule: UNREADABLE_RULE, reason: failure.message }];
  const reason = `${title} drops it, so none of its hooks run. Line ${failure.line}: ${failure.message}`;
  return [{ ...common, reason }];
}

/** What the check of one file left out. A dropped file is covered, as long as a finding says so. */
export function getUncheckedParts({ file, set }: OpenedFile, report: FileReport): Unchecked[] {
  const { path, system } = file;
  const { context } = set;
  const foreign = getSystem(system).describeForeignFile?.(file, context);
  if (foreign) return [foreign];
  const isReported = report.findings.some(({ effect }) => effect === 'file-dropped');
  if (file.loads === null) return acceptIgnored(describeUnloadedFile(file), context);
  const parts: Unchecked[] = [];
  const add = (level: Unchecked['level'], reason: string): void =>
    void parts.push({ path, system, level, reason });
  if (!file.loads && !isReported && file.discovery !== 'misplaced') {
    add('warning', "It doesn't load, for a reason that an ignored rule hides.");
  } else parts.push(...describeIgnored(report));
  if (file.discovery === 'standalone') {
    const reason =
      'It is not in a folder that hooks are loaded from, so its location and relative paths were not checked.';
    add('info', reason);
  } else {
    const unresolved = findUnresolvedHooks(file, report, context);
    if (unresolved.length > 0) add('info', describeUnresolved(unresolved));
  }
  return [...parts, ...findLongScripts(file, context)];
}

function findLongScripts(file: HookFile, context: Context): Unchecked[] {
  if (context.platform === 'win32') return [];
  const isIgnored = createIgnoreTest(file, context);
  const variables = getSystem(file.system).getVariables?.(file, context) ?? (() => undefined);
  const paths = getHandlers([file])
    .filter(({ hook }) => hook.state === 'active')
    .filter(({ hook }) => !isIgnored({ rule: bashSyntax.name, hook: hook.name }))
    .flatMap(({ handler }) => analyzeHandlerCommand(file, handler, variables, context)?.calls ?? [])
    .flatMap(({ uses }) => uses.filter((use) => isTooLongToSearch(use, context)))
    .flatMap(({ path }) => path ?? []);
  const reason =
    'It runs under sh, and is too long to search for syntax that needs bash. "hookbench probe" runs it.';
  return [...new Set(paths)].map((path) => ({ path, system: file.system, level: 'info', reason }));
}

/** The active hooks that run a script which can't be located, and have no finding to say so. */
function findUnresolvedHooks(file: HookFile, report: FileReport, context: Context): string[] {
  const reported = new Set(report.findings.map(({ hook }) => hook));
  const variables = getSystem(file.system).getVariables?.(file, context) ?? (() => undefined);
  const isUnresolved = ({ handler }: HandlerRef): boolean =>
    handler.command.length > MAX_COMMAND_LENGTH ||
    (analyzeHandlerCommand(file, handler, variables, context)?.calls ?? []).some(({ uses }) =>
      uses.some(({ path, exists }) => path === null && !exists),
    );
  return getHandlers([file])
    .filter(({ hook }) => hook.state === 'active' && !hook.isRecorder && !reported.has(hook.name))
    .filter(isUnresolved)
    .map(({ hook }) => hook.name);
}

function describeUnresolved(names: readonly string[]): string {
  return `Reading can't tell which script is run by ${formatNames(names)}. "hookbench probe" runs the command.`;
}

/** The faults of the selected versions and platform that bear on these files' active hooks. */
export function getKnownFaults({ files, context }: HookSet): Note[] {
  return SYSTEMS.flatMap((system) => {
    const own = files.filter((file) => file.system === system.id);
    return system.describeKnownFaults?.(own, context) ?? [];
  });
}
