import { basename, join, relative } from 'node:path';
import {
  formatDuration,
  formatPath,
  getScripts,
  getSystem,
  getSystemsInUse,
  isInside,
  type Context,
  type HandlerRef,
  type Hook,
  type HookFile,
  type HookState,
  type Scope,
} from '../../engine/index';
import { contextValueOf, createRow, type Row, type TreeInput } from './row';
import { findingsOfHandler, findingsOfHook } from './row-findings';
import { placeOf } from './row-place';

const SCOPES: { scope: Scope; label: string; icon: string; tooltip: string }[] = [
  { scope: 'workspace', label: 'Workspace', icon: 'root-folder', tooltip: "This project's hooks." },
  { scope: 'global', label: 'Global', icon: 'home', tooltip: 'Your hooks, for every project.' },
  { scope: 'plugin', label: 'Plugins', icon: 'extensions', tooltip: 'Hooks that plugins bring.' },
];
const ERROR_ICON = { name: 'error', color: 'list.errorForeground' };
const STATE_ICONS: Record<HookState, Row['icon']> = {
  active: { name: 'plug', color: 'testing.iconPassed' },
  disabled: { name: 'circle-slash', color: 'disabledForeground' },
  shadowed: { name: 'layers', color: 'disabledForeground' },
  dropped: { name: 'debug-disconnect', color: 'list.errorForeground' },
};
const STANDINGS: Partial<Record<HookFile['discovery'], [label: string, meaning: string]>> = {
  uninstalled: ['not installed', "A plugin's own folder. It is judged as if it were installed."],
  misplaced: ['misplaced', "The host doesn't look here, so none of these hooks run."],
};

/** Scope, file, hook, event, handler. */
export function byScope(input: TreeInput): Row[] {
  return SCOPES.flatMap(({ scope, label, icon, tooltip }) => {
    const files = input.set.files.filter((file) => file.scope === scope);
    if (files.length === 0) return [];
    return createRow({
      kind: 'scope',
      scope,
      label,
      icon: { name: icon },
      tooltip: [tooltip],
      contextValue: contextValueOf(['scope', `scope:${scope}`]),
      children: files.map((file) => fileRow(file, input)),
    });
  });
}

export function fileRow(file: HookFile, input: TreeInput): Row {
  const { context } = input.set;
  const [standing, meaning] = STANDINGS[file.discovery] ?? [];
  const isEmpty = file.loads === true && file.discovery !== 'misplaced' && file.hooks.length === 0;
  const description = [
    getSystemsInUse(input.set).length > 1 && getSystem(file.system).title,
    standing,
    file.plugin?.enabled === false && 'turned off',
    file.loads === false && 'dropped',
    file.description ?? (isEmpty && 'no hooks'),
    context.unsaved.has(file.path) && 'unsaved',
  ];
  return createRow({
    ...placeOf('file', file, null),
    key: file.path,
    label: file.plugin?.name ?? shortPath(file, context),
    description: present(description),
    tooltip: present([file.path, meaning, file.description]),
    icon: { name: file.plugin ? 'package' : file.path.endsWith('.json') ? 'json' : 'file-code' },
    findings: [...(input.findings.get(file.path) ?? [])],
    children: [...failureRows(file), ...file.hooks.map((hook) => hookRow(file, hook, input))],
  });
}

/** A parent folder's file goes by that folder's name: a row would cut the whole path short. */
function shortPath({ path, root }: HookFile, context: Context): string {
  const isAbove = root !== null && !context.workspaces.some((opened) => isInside(root, opened));
  return isAbove ? join(basename(root), relative(root, path)) : formatPath(path, context);
}

function failureRows(file: HookFile): Row[] {
  if (!file.failure) return [];
  const { message, span, line } = file.failure;
  const wasRead = file.loads !== null;
  const consequence = wasRead ? 'No hook in this file runs' : 'Hookbench has no verdict on it';
  return [
    createRow({
      ...placeOf('failure', file, null),
      key: 'failure',
      label: message,
      description: [wasRead ? `line ${line}` : 'not read'],
      tooltip: [`${message} ${consequence}.`],
      icon: ERROR_ICON,
      span,
    }),
  ];
}

export function hookRow(file: HookFile, hook: Hook, input: TreeInput): Row {
  const events = [...new Set(hook.handlers.map(({ event }) => event))];
  const isActive = hook.state === 'active';
  const state = isActive ? hook.stateReason?.replace(/\.$/, '') : hook.state;
  return createRow({
    ...placeOf('hook', file, hook),
    label: hook.name,
    description: present([state, events.length === 0 && 'no handlers']),
    tooltip: present([hook.name, hook.stateReason]),
    icon: hook.isRecorder && isActive ? { name: 'record' } : STATE_ICONS[hook.state],
    checked: hook.enabled,
    isExpanded: isActive && !hook.isRecorder && file.scope !== 'plugin',
    findings: findingsOfHook(hook, input),
    span: hook.span,
    children: events.map((event) => eventRow(file, hook, event, input)),
  });
}

function eventRow(file: HookFile, hook: Hook, event: string, input: TreeInput): Row {
  const handlers = hook.handlers.filter((handler) => handler.event === event);
  const info = getSystem(file.system).events.find(({ name }) => name === event);
  return createRow({
    ...placeOf('event', file, hook),
    event,
    label: event,
    tooltip: [info ? `${event} fires ${info.fires}.` : event],
    icon: { name: 'symbol-event' },
    span: handlers[0]?.matcherSpan ?? handlers[0]?.span ?? hook.span,
    children: handlers.map((handler) => handlerRow({ file, hook, handler }, input)),
  });
}

export function handlerRow({ file, hook, handler }: HandlerRef, input: TreeInput): Row {
  const { id, event, matcher, command, label, timeoutMs, timeoutSpan } = handler;
  const timeout = timeoutMs === null ? null : formatDuration(timeoutMs);
  const folder = file.workingDirectory && formatPath(file.workingDirectory, input.set.context);
  const hasScript = getScripts({ file, hook, handler }, input.set.context).some(
    ({ exists }) => exists,
  );
  return createRow({
    ...placeOf('handler', file, hook, hasScript ? ['script'] : []),
    // An id is a position. An open menu, and the selection, must stay with a handler that moves.
    key: command,
    event,
    handlerId: id,
    label: (label ?? command) || '(no command)',
    description: present([matcher, timeoutSpan && timeout]),
    tooltip: present([
      label ?? command,
      label !== null && `Run as: ${command}`,
      matcher && `Matcher: ${matcher}`,
      folder && `Folder: ${folder}`,
      timeout && `Timeout: ${timeout}`,
    ]),
    icon: { name: 'terminal' },
    findings: findingsOfHandler(hook, handler, input),
    span: handler.commandSpan ?? handler.span,
  });
}

function present(parts: (string | false | null | undefined)[]): string[] {
  return parts.filter((part): part is string => Boolean(part));
}
