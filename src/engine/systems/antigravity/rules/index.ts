import { basename } from 'node:path';
import { checkCommand, downgradeToHint } from '../../../check/rules/check-command';
import { applyRules } from '../../../check/rules/rule';
import type { Finding } from '../../../model/finding';
import type { HookFile, HookSet } from '../../../model/hook';
import { detectLayout } from '../../../text/json-edits';
import { getEnd } from '../../../text/span';
import { belongsToOtherAgent } from '../discovery/misplaced-files';
import { HOOKS_FILE } from '../facts/places';
import { getSyntaxErrorOffset, isBlank } from '../loading/load-errors';
import { SYSTEM_ID, type AgyFile, type AgyHook } from '../model';
import { getVariables } from '../variables';
import { describeFailure } from './handlers/consequence';
import { FILE_RULES, HANDLER_RULES, HOOK_RULES } from './list';
import { parseMatchers } from './matchers/parsed-matcher';
import { isSettingsFile, misplacedFile } from './locations/misplaced-file';
import type { FileRuleInput, HookRuleInput } from './rule';

export { RULES } from './list';

const STRUCTURE_RULES =
  /^(handler-without-group|unknown-event|nested-hook|ignored-key|duplicate-key)$/;

export function checkFile(file: AgyFile, { context, files }: HookSet): Finding[] {
  if (file.discovery === 'standalone' && belongsToOtherAgent(file.path, context)) return [];
  const siblingFiles = files.filter(isAgyFile).filter(({ path }) => path !== file.path);
  const layout = detectLayout(file.text);
  const input: FileRuleInput = { context, file, siblingFiles, layout };
  if (isSettingsFile(file)) return applyRules([misplacedFile], input, file);

  const hooks = new Map(file.hooks.map((hook) => [hook.name, hook]));
  const inHooks = file.entries.flatMap((entry) => {
    const hook = hooks.get(entry.name);
    const handlers = hook?.handlers ?? entry.events.flatMap((event) => event.handlers);
    const matchers = parseMatchers(entry);
    return checkHook({ context, file, siblingFiles, layout, entry, handlers, matchers }, hook);
  });
  const findings = dropUnreliableFindings(
    [...applyRules(FILE_RULES, input, file), ...inHooks],
    file,
  );
  if (canAutoFix(file)) return findings;
  return findings.map((finding) => ({
    ...finding,
    fixes: finding.fixes.map((fix) => ({ ...fix, isSafe: false })),
  }));
}

function isAgyFile(file: HookFile): file is AgyFile {
  return file.system === SYSTEM_ID;
}

function checkHook(input: HookRuleInput, hook: AgyHook | undefined): Finding[] {
  if (hook?.isRecorder) return [];
  const { context, file, entry } = input;
  const variables = getVariables(file, context);
  const findings = applyRules(HOOK_RULES, input, file, entry.name);
  for (const handler of input.handlers.filter(({ type }) => type === 'command')) {
    const consequence = describeFailure(handler, context);
    const check = { context, file, hook: entry.name, handler, consequence, variables };
    findings.push(...checkCommand(check, HANDLER_RULES));
  }
  const isOff = !entry.enabled || file.plugin?.enabled === false;
  const state = hook?.state === 'shadowed' ? 'shadowed' : isOff ? 'disabled' : null;
  return state === null ? findings : findings.map((finding) => downgradeToHint(finding, state));
}

/** Past a syntax error the tree is a guess. A finding about a value still holds there. */
function dropUnreliableFindings(findings: Finding[], { document }: AgyFile): Finding[] {
  const brokenAt = getSyntaxErrorOffset(document);
  return findings.filter(
    ({ rule, span }) => getEnd(span) <= brokenAt || !STRUCTURE_RULES.test(rule),
  );
}

/** False for a file that can't be parsed or written back, or that the user named but is no hook file. */
function canAutoFix(file: AgyFile): boolean {
  const { path, discovery, entries, loadErrors } = file;
  const has = (name: string): boolean => loadErrors.some(({ rule }) => rule === name);
  if ((has('syntax') && !isBlank(file.text)) || file.isUtf16) return false;
  if (discovery !== 'standalone' || basename(path) === HOOKS_FILE) return true;
  const hasEvents = has('top-level-event') || entries.some(({ events }) => events.length > 0);
  return hasEvents && !/^settings\b/.test(basename(path));
}
