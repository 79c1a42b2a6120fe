import { basename } from 'node:path';
import { checkCommand, downgradeToHint } from '../../../check/rules/check-command';
import { applyRules } from '../../../check/rules/rule';
import type { Finding } from '../../../model/finding';
import type { HookFile, HookSet } from '../../../model/hook';
import { detectLayout } from '../../../text/json-edits';
import { getEnd } from '../../../text/span';
import { isAnotherAgents } from '../discovery/strays';
import { HOOKS_FILE } from '../facts/places';
import { getSyntaxErrorOffset, isBlank } from '../loading/load-errors';
import { SYSTEM_ID, type AgyFile, type AgyHook } from '../model';
import { getVariables } from '../variables';
import { consequenceOf } from './handlers/consequence';
import { FILE_RULES, HANDLER_RULES, HOOK_RULES } from './list';
import { patternsOf } from './matchers/pattern';
import { isSettingsFile, misplacedFile } from './places/misplaced-file';
import type { FileSubject, HookSubject } from './subject';

export { RULES } from './list';

const ABOUT_SHAPE = /^(handler-without-group|unknown-event|nested-hook|ignored-key|duplicate-key)$/;

export function checkFile(file: AgyFile, { context, files }: HookSet): Finding[] {
  if (file.discovery === 'loose' && isAnotherAgents(file.path, context)) return [];
  const neighbours = files.filter(isOurs).filter(({ path }) => path !== file.path);
  const layout = detectLayout(file.text);
  const subject: FileSubject = { context, file, neighbours, layout };
  if (isSettingsFile(file)) return applyRules([misplacedFile], subject, file);

  const hooks = new Map(file.hooks.map((hook) => [hook.name, hook]));
  const inHooks = file.entries.flatMap((entry) => {
    const hook = hooks.get(entry.name);
    const handlers = hook?.handlers ?? entry.events.flatMap((event) => event.handlers);
    const patterns = patternsOf(entry);
    return checkHook({ context, file, neighbours, layout, entry, handlers, patterns }, hook);
  });
  const findings = withoutGuesses([...applyRules(FILE_RULES, subject, file), ...inHooks], file);
  if (mayFixUnseen(file)) return findings;
  return findings.map((fault) => ({
    ...fault,
    fixes: fault.fixes.map((fix) => ({ ...fix, isSafe: false })),
  }));
}

function isOurs(file: HookFile): file is AgyFile {
  return file.system === SYSTEM_ID;
}

function checkHook(subject: HookSubject, hook: AgyHook | undefined): Finding[] {
  if (hook?.isRecorder) return [];
  const { context, file, entry } = subject;
  const variables = getVariables(file, context);
  const findings = applyRules(HOOK_RULES, subject, file, entry.name);
  for (const handler of subject.handlers.filter(({ type }) => type === 'command')) {
    const consequence = consequenceOf(handler, context);
    const check = { context, file, hook: entry.name, handler, consequence, variables };
    findings.push(...checkCommand(check, HANDLER_RULES));
  }
  const isOff = !entry.enabled || file.plugin?.enabled === false;
  const state = hook?.state === 'shadowed' ? 'shadowed' : isOff ? 'disabled' : null;
  return state === null ? findings : findings.map((fault) => downgradeToHint(fault, state));
}

/** Past a syntax error the tree is a guess. A finding about a value still holds there. */
function withoutGuesses(findings: Finding[], { document }: AgyFile): Finding[] {
  const brokenAt = getSyntaxErrorOffset(document);
  return findings.filter(({ rule, span }) => getEnd(span) <= brokenAt || !ABOUT_SHAPE.test(rule));
}

/** False for a file that can't be parsed or written back, or that the user named but is no hook file. */
function mayFixUnseen(file: AgyFile): boolean {
  const { path, discovery, entries, loadErrors } = file;
  const has = (name: string): boolean => loadErrors.some(({ rule }) => rule === name);
  if ((has('syntax') && !isBlank(file.text)) || file.isUtf16) return false;
  if (discovery !== 'loose' || basename(path) === HOOKS_FILE) return true;
  const hasEvents = has('top-level-event') || entries.some(({ events }) => events.length > 0);
  return hasEvents && !/^settings\b/.test(basename(path));
}
