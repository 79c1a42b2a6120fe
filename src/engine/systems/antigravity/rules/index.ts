// Lists Antigravity's rules, and runs them on a file.
import { checkCommand, COMMAND_RULES, downgradeToHint } from '../../../check/rules/check-command';
import { applyRules } from '../../../check/rules/rule';
import { memoizeByObject } from '../../../model/context';
import type { Finding, Fix } from '../../../model/finding';
import type { HookFile, HookSet } from '../../../model/hook';
import { detectLayout } from '../../../text/json-edits';
import { getEnd } from '../../../text/span';
import { HOOKS_FILE } from '../facts/locations';
import { policyMissing } from '../guard/policy/missing';
import { POLICY_RULES } from '../guard/policy/rules';
import { getSyntaxErrorOffset, isBlank } from '../loading/load-errors';
import { SYSTEM_ID, type AgyFile, type AgyHook } from '../model';
import { getVariables } from '../variables';
import { adgBridge } from './bridges/adg-bridge';
import { brokenImport } from './bridges/broken-import';
import { editedImport } from './bridges/edited-import';
import { foreignFormat } from './bridges/foreign-format';
import { foreignProtocol } from './bridges/foreign-protocol';
import { offerImport } from './bridges/import-fix';
import { checkImportedCommand } from './bridges/imported-command';
import { staleImport } from './bridges/stale-import';
import { comment, createCommentGuard } from './file/comment';
import { encoding } from './file/encoding';
import { groupUnderFlatEvent } from './file/group-under-flat-event';
import { invalidHandler } from './file/invalid-handler';
import { syntax } from './file/syntax';
import { timeoutValue } from './file/timeout-value';
import { topLevelEvent } from './file/top-level-event';
import { topLevelKey } from './file/top-level-key';
import { trailingComma } from './file/trailing-comma';
import { wrongType } from './file/wrong-type';
import { describeFailure } from './handlers/consequence';
import { damagedRuntime } from './handlers/damaged-runtime';
import { outdatedRuntime } from './handlers/outdated-runtime';
import { promptHandler } from './handlers/prompt-handler';
import { timeoutInMilliseconds } from './handlers/timeout-in-milliseconds';
import { unquotedPluginRoot } from './handlers/unquoted-plugin-root';
import { unsetVariable } from './handlers/unset-variable';
import { windowsQuotes } from './handlers/windows-quotes';
import { duplicateKey } from './keys/duplicate-key';
import { handlerWithoutGroup } from './keys/handler-without-group';
import { ignoredKey } from './keys/ignored-key';
import { nestedHook } from './keys/nested-hook';
import { unknownEvent } from './keys/unknown-event';
import { agentHooks } from './locations/agent-hooks';
import { isSettingsFile, misplacedFile } from './locations/misplaced-file';
import { pluginRegistry } from './locations/plugin-registry';
import { shadowedHook } from './locations/shadowed-hook';
import { uninheritedHooks } from './locations/uninherited-hooks';
import { unreadSwitch } from './locations/unread-switch';
import { untrustedWorkspace } from './locations/untrusted-workspace';
import { deadMatcher } from './matchers/dead-matcher';
import { foreignTool } from './matchers/foreign-tool';
import { invalidMatcher } from './matchers/invalid-matcher';
import { oldToolName } from './matchers/old-tool-name';
import { parseMatchers } from './matchers/parsed-matcher';
import { retiredTool } from './matchers/retired-tool';
import type { FileRule, FileRuleInput, HookRule, HookRuleInput } from './rule';
import { basename } from 'node:path';

const FILE_RULES: readonly FileRule[] = [
  syntax,
  encoding,
  comment,
  trailingComma,
  topLevelKey,
  topLevelEvent,
  groupUnderFlatEvent,
  wrongType,
  timeoutValue,
  invalidHandler,
  misplacedFile,
  unreadSwitch,
  untrustedWorkspace,
  shadowedHook,
  duplicateKey,
  foreignFormat,
  staleImport,
  outdatedRuntime,
];

const DEFINITION_RULES: readonly FileRule[] = [agentHooks, uninheritedHooks, pluginRegistry];

const HOOK_RULES: readonly HookRule[] = [
  handlerWithoutGroup,
  unknownEvent,
  nestedHook,
  ignoredKey,
  oldToolName,
  foreignTool,
  deadMatcher,
  invalidMatcher,
  retiredTool,
  timeoutInMilliseconds,
  promptHandler,
  brokenImport,
  editedImport,
  adgBridge,
  policyMissing,
  damagedRuntime,
];

export const HANDLER_RULES = [...COMMAND_RULES, unsetVariable, unquotedPluginRoot, windowsQuotes];

export const RULES = [
  ...FILE_RULES,
  ...DEFINITION_RULES,
  ...HOOK_RULES,
  ...HANDLER_RULES,
  foreignProtocol,
  ...POLICY_RULES,
];

const STRUCTURE_RULES =
  /^(handler-without-group|unknown-event|nested-hook|ignored-key|duplicate-key)$/;

export function checkFile(file: AgyFile, { context, files }: HookSet): Finding[] {
  const allFiles = getAgyFiles(files);
  const layout = detectLayout(file.text);
  const input: FileRuleInput = { context, file, allFiles, layout };
  if (file.discovery === 'definition') return applyRules(DEFINITION_RULES, input, file);
  if (isSettingsFile(file)) return applyRules([misplacedFile], input, file);

  const hooks = new Map(file.hooks.map((hook) => [hook.name, hook]));
  const inHooks = file.entries.flatMap((entry) => {
    const hook = hooks.get(entry.name);
    const handlers = hook?.handlers ?? entry.events.flatMap((event) => event.handlers);
    const matchers = parseMatchers(entry);
    return checkHook({ context, file, allFiles, layout, entry, handlers, matchers }, hook);
  });
  const findings = offerImport(
    dropUnreliableFindings([...applyRules(FILE_RULES, input, file), ...inHooks], file),
    file,
  );
  const isFixable = canAutoFix(file);
  if (isFixable && file.loads) return findings;
  const guardComments = createCommentGuard(file);
  const restrict = (fix: Fix, { rule }: Finding): Fix => {
    if (!isFixable) return { ...fix, isSafe: false };
    return rule === comment.name ? fix : guardComments(fix);
  };
  return findings.map((finding) => ({
    ...finding,
    fixes: finding.fixes.map((fix) => restrict(fix, finding)),
  }));
}

const getAgyFiles = memoizeByObject((files: readonly HookFile[]) =>
  files.filter((file): file is AgyFile => file.system === SYSTEM_ID),
);

function checkHook(input: HookRuleInput, hook: AgyHook | undefined): Finding[] {
  if (hook?.isRecorder) return [];
  const { context, file, entry } = input;
  const variables = getVariables(file, context);
  const findings = applyRules(HOOK_RULES, input, file, entry.name);
  for (const handler of input.handlers.filter(({ type }) => type === 'command')) {
    const consequence = describeFailure(handler, context);
    const check = { context, file, hook: entry.name, handler, consequence, variables };
    findings.push(
      ...checkCommand(check, [...HANDLER_RULES, foreignProtocol]),
      ...checkImportedCommand(check, HANDLER_RULES),
    );
  }
  const isOff = !entry.enabled || file.plugin?.enabled === false;
  const state = hook?.state === 'shadowed' ? 'shadowed' : isOff ? 'disabled' : null;
  return state === null ? findings : findings.map((finding) => downgradeToHint(finding, state));
}

/** After a syntax error the parsed structure is a guess, so only findings about values are kept. */
function dropUnreliableFindings(findings: Finding[], { document }: AgyFile): Finding[] {
  const brokenAt = getSyntaxErrorOffset(document);
  return findings.filter(
    ({ rule, span }) => getEnd(span) <= brokenAt || !STRUCTURE_RULES.test(rule),
  );
}

/** False for a file that can't be parsed or written back, or that may not be a hook file at all. */
function canAutoFix(file: AgyFile): boolean {
  const { path, discovery, entries, loadErrors } = file;
  const has = (name: string): boolean => loadErrors.some(({ rule }) => rule === name);
  if ((has('syntax') && !isBlank(file.text)) || file.isUtf16) return false;
  if (discovery !== 'standalone' || basename(path) === HOOKS_FILE) return true;
  const hasEvents = has('top-level-event') || entries.some(({ events }) => events.length > 0);
  return hasEvents && !/^settings\b/.test(basename(path));
}
