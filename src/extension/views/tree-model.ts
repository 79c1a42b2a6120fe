// The Hooks view's default layout, and the rows that other layouts reuse.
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
import { toContextValue, createRow, type Row, type RowKind, type TreeInput } from './row';
import { getHandlerFindings, getHookFindings } from './row-findings';

const SCOPES: { scope: Scope; label: string; icon: string; tooltip: string }[] = [
  { scope: 'workspace', label: 'Workspace', icon: 'root-folder', tooltip: "This project's hooks." },
  { scope: 'global', label: 'Global', icon: 'home', tooltip: 'Your hooks, for every project.' },
  { scope: 'plugin', label: 'Plugins', icon: 'extensions', tooltip: 'Hooks from plugins.' },
  {
    scope: 'agent',
    label: 'Custom agents',
    icon: 'hubot',
    tooltip: 'Hooks that run only within one agent.',
  },
];
const ERROR_ICON = { name: 'error', color: 'list.errorForeground' };
const STATE_ICONS: Record<HookState, Row['icon']> = {
  active: { name: 'plug', color: 'testing.iconPassed' },
  disabled: { name: 'circle-slash', color: 'disabledForeground' },
  shadowed: { name: 'layers', color: 'disabledForeground' },
  dropped: { name: 'debug-disconnect', color: 'list.errorForeground' },
};
const DISCOVERY_TEXTS: Partial<Record<HookFile['discovery'], [label: string, meaning: string]>> = {
  uninstalled: [
    'not installed',
    "This is a plugin's source folder. It is checked as if it were installed.",
  ],
  misplaced: [
    'misplaced',
    "This file isn't in a folder that the agent reads, so its hooks never run.",
  ],
};

/** The levels are scope, file, hook, event and handler. */
export function createScopeTree(input: TreeInput): Row[] {
  return SCOPES.flatMap(({ scope, label, icon, tooltip }) => {
    const files = input.set.files.filter((file) => file.scope === scope);
    if (files.length === 0) return [];
    return createRow({
      kind: 'scope',
      scope,
      label,
      icon: { name: icon },
      tooltip: [tooltip],
      contextValue: toContextValue(['scope', `scope:${scope}`]),
      children: files.map((file) => createFileRow(file, input)),
    });
  });
}

export function createFileRow(file: HookFile, input: TreeInput): Row {
  const { context } = input.set;
  const [discoveryLabel, meaning] = DISCOVERY_TEXTS[file.discovery] ?? [];
  const isEmpty = file.loads === true && file.discovery !== 'misplaced' && file.hooks.length === 0;
  const description = [
    getSystemsInUse(input.set).length > 1 && getSystem(file.system).title,
    discoveryLabel,
    file.plugin?.enabled === false && 'turned off',
    file.loads === false && 'dropped',
    file.description ?? (isEmpty && 'no hooks'),
    context.unsaved.has(file.path) && 'unsaved',
  ];
  return createRow({
    ...getCommonFields('file', file, null),
    key: file.path,
    label: file.plugin?.name ?? formatFileLabel(file, context),
    description: compact(description),
    tooltip: compact([file.path, meaning, file.description]),
    icon: { name: file.plugin ? 'package' : file.path.endsWith('.json') ? 'json' : 'file-code' },
    findings: [...(input.findings.get(file.path) ?? [])],
    children: [
      ...createFailureRows(file),
      ...file.hooks.map((hook) => createHookRow(file, hook, input)),
    ],
  });
}

/** A file above the workspace is labelled from its root folder, since a full path wouldn't fit. */
function formatFileLabel({ path, root }: HookFile, context: Context): string {
  const isAbove = root !== null && !context.workspaces.some((opened) => isInside(root, opened));
  return isAbove ? join(basename(root), relative(root, path)) : formatPath(path, context);
}

function createFailureRows(file: HookFile): Row[] {
  if (!file.failure) return [];
  const { message, span, line } = file.failure;
  const wasRead = file.loads !== null;
  const consequence = wasRead ? 'No hook in this file runs' : "Hookbench didn't check this file";
  return [
    createRow({
      ...getCommonFields('failure', file, null),
      key: 'failure',
      label: message,
      description: [wasRead ? `line ${line}` : 'not read'],
      tooltip: [`${message} ${consequence}.`],
      icon: ERROR_ICON,
      span,
    }),
  ];
}

export function createHookRow(file: HookFile, hook: Hook, input: TreeInput): Row {
  const events = [...new Set(hook.handlers.map(({ event }) => event))];
  const isActive = hook.state === 'active';
  const findings = getHookFindings(hook, input);
  const isSound = events.length > 0 && !findings.some(({ severity }) => severity === 'error');
  const icon = isActive && !isSound ? { name: STATE_ICONS.active.name } : STATE_ICONS[hook.state];
  const state = isActive ? hook.stateReason?.replace(/\.$/, '') : hook.state;
  return createRow({
    ...getCommonFields('hook', file, hook),
    label: hook.name,
    description: compact([state, events.length === 0 && 'no handlers']),
    tooltip: compact([hook.name, hook.stateReason]),
    icon: hook.isRecorder && isActive ? { name: 'record' } : icon,
    checked: hook.enabled,
    isExpanded: isActive && !hook.isRecorder && file.scope !== 'plugin',
    findings,
    span: hook.span,
    children: events.map((event) => createEventRow(file, hook, event, input)),
  });
}

function createEventRow(file: HookFile, hook: Hook, event: string, input: TreeInput): Row {
  const handlers = hook.handlers.filter((handler) => handler.event === event);
  const info = getSystem(file.system).events.find(({ name }) => name === event);
  return createRow({
    ...getCommonFields('event', file, hook),
    event,
    label: event,
    tooltip: [info ? `${event} fires ${info.fires}.` : event],
    icon: { name: 'symbol-event' },
    span: handlers[0]?.matcherSpan ?? handlers[0]?.span ?? hook.span,
    children: handlers.map((handler) => createHandlerRow({ file, hook, handler }, input)),
  });
}

export function createHandlerRow({ file, hook, handler }: HandlerRef, input: TreeInput): Row {
  const { id, event, matcher, command, label, timeoutMs, timeoutSpan } = handler;
  const timeout = timeoutMs === null ? null : formatDuration(timeoutMs);
  const folder = file.workingDirectory && formatPath(file.workingDirectory, input.set.context);
  const hasScript = getScripts({ file, hook, handler }, input.set.context).some(
    ({ exists }) => exists,
  );
  return createRow({
    ...getCommonFields('handler', file, hook, hasScript ? ['script'] : []),
    // A handler's id changes when it moves, so the command keeps the selection on the right row.
    key: command,
    event,
    handlerId: id,
    label: (label ?? command) || '(no command)',
    description: compact([matcher, timeoutSpan && timeout]),
    tooltip: compact([
      label ?? command,
      label !== null && `Run as: ${command}`,
      matcher && `Matcher: ${matcher}`,
      folder && `Folder: ${folder}`,
      timeout && `Timeout: ${timeout}`,
    ]),
    icon: { name: 'terminal' },
    findings: getHandlerFindings(hook, handler, input),
    span: handler.commandSpan ?? handler.span,
  });
}

type CommonFields = Pick<
  Row,
  'kind' | 'system' | 'scope' | 'file' | 'hook' | 'isInactive' | 'contextValue'
>;

/** The fields that commands and menus need on every row of a file or a hook. */
function getCommonFields(
  kind: RowKind,
  file: HookFile,
  hook: Hook | null,
  tags: string[] = [],
): CommonFields {
  // The recorder's hook can't be edited: starting and stopping the recorder manage it.
  const isFixed = hook?.isRecorder || file.discovery === 'definition';
  const edits = isFixed ? [] : (getSystem(file.system).editing?.kinds ?? []);
  const hooks = hook ? [hook] : [...file.hooks, ...(file.registeredHooks ?? [])];
  const isReplayable = kind !== 'failure' && hooks.some(canReplay);
  return {
    kind,
    system: file.system,
    scope: file.scope,
    file: file.path,
    hook: hook?.name ?? null,
    isInactive: hook ? hook.state !== 'active' : file.plugin?.enabled === false,
    contextValue: toContextValue([
      kind,
      `scope:${file.scope}`,
      ...edits.map((edit) => `can:${edit}`),
      ...(file.plugin ? ['plugin', `plugin:${file.plugin.enabled ? 'on' : 'off'}`] : []),
      ...(hook ? [`state:${hook.state}`] : []),
      ...(hook && hook.enabled !== null ? [hook.enabled ? 'on' : 'off'] : []),
      ...tags,
      ...(isReplayable ? ['replayable'] : []),
    ]),
  };
}

function canReplay({ isRecorder, handlers }: Hook): boolean {
  return !isRecorder && handlers.length > 0;
}

function compact(parts: (string | false | null | undefined)[]): string[] {
  return parts.filter((part): part is string => Boolean(part));
}
