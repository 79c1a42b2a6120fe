// The Hooks view's default layout, and the rows that other layouts reuse.
import { basename, join, relative } from 'node:path';
import {
  formatCount,
  formatDuration,
  formatPath,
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
import { isOffInWorkspace, isOffSwitch } from './hidden-hooks';
import { toContextValue, createRow, type Row, type RowKind, type TreeInput } from './row';
import {
  getFileOffers,
  getHandlerOffers,
  getHookCheckbox,
  getHookOffers,
  getPluginCheckbox,
  getScopeOffers,
  type Offers,
} from './row-commands';
import { getHandlerFindings, getHookFindings } from './row-findings';
import { describeTrigger } from './trigger';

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
const OFF_HERE =
  'This workspace turns it off, with an entry of the same name. Tick the box to remove that entry.';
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

/** The levels are scope, file, hook and handler. A scope or a hook absorbs its only child. */
export function createScopeTree(input: TreeInput): Row[] {
  return SCOPES.flatMap(({ scope, label, icon, tooltip }) => {
    const files = input.set.files.filter((file) => file.scope === scope);
    const [first, second] = files;
    if (!first) return [];
    if (second) {
      return createRow({
        kind: 'scope',
        scope,
        label,
        icon: { name: icon },
        tooltip: [tooltip],
        contextValue: toContextValue('scope', getScopeOffers(scope)),
        children: files.map((file) => createFileRow(file, input)),
      });
    }
    const row = createFileRow(first, input);
    if (first.plugin) return row;
    const offers = getFileOffers(first, input.set);
    return {
      ...row,
      label,
      description: [...row.description, row.label],
      tooltip: [tooltip, ...row.tooltip],
      icon: { name: icon },
      // A hook that this file can't take goes in a new one, unless this file is in the way.
      contextValue: toContextValue('file', {
        ...offers,
        ...(first.loads && getScopeOffers(scope)),
      }),
    };
  });
}

export function createFileRow(file: HookFile, input: TreeInput): Row {
  const { context } = input.set;
  const { plugin } = file;
  const [discoveryLabel, meaning] = DISCOVERY_TEXTS[file.discovery] ?? [];
  const isEmpty = file.loads === true && file.discovery !== 'misplaced' && file.hooks.length === 0;
  const isInstalled = plugin !== null && file.discovery === 'read';
  // What is wrong comes first, since a narrow side bar cuts off the end.
  const description = [
    discoveryLabel,
    plugin?.enabled === false && 'off',
    plugin?.replacedBy && 'replaced',
    file.loads === false && 'dropped',
    context.unsaved.has(file.path) && 'unsaved',
    isInstalled && `${file.root === null ? 'global' : 'workspace'} plugin`,
    getSystemsInUse(input.set).length > 1 && getSystem(file.system).title,
    file.description ?? (isEmpty && 'no hooks'),
  ];
  return createRow({
    ...getCommonFields('file', file, null, getFileOffers(file, input.set)),
    ...getPluginCheckbox(file),
    key: file.path,
    label: plugin?.name ?? formatFileLabel(file, context),
    description: compact(description),
    tooltip: compact([
      file.path,
      meaning,
      file.description,
      isInstalled && 'The checkbox turns this plugin on or off in every workspace.',
    ]),
    icon: { name: plugin ? 'package' : file.path.endsWith('.json') ? 'json' : 'file-code' },
    findings: [...(input.findings.get(file.path) ?? [])],
    children: [
      ...createFailureRows(file),
      ...getShownHooks(file, input).map((hook) => createHookRow(file, hook, input)),
    ],
  });
}

/** An entry that only turns another file's hook off is shown on that hook's row. */
export function getShownHooks({ hooks }: HookFile, { set }: TreeInput): Hook[] {
  return hooks.filter((hook) => !isOffSwitch(hook, set));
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
      ...getCommonFields('failure', file, null, {}),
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
  const { set } = input;
  const isActive = hook.state === 'active';
  const findings = getHookFindings(hook, input);
  const rows = hook.handlers.map((handler) => createHandlerRow({ file, hook, handler }, input));
  const only = rows.length === 1 ? rows[0] : undefined;
  const isSound = rows.length > 0 && !findings.some(({ severity }) => severity === 'error');
  const isOffHere = isOffInWorkspace(hook, set);
  const stateIcon = STATE_ICONS[isOffHere ? 'disabled' : hook.state];
  const icon = isActive && !isSound ? { name: stateIcon.name } : stateIcon;
  const when =
    only?.label ?? (rows.length > 0 ? formatCount(rows.length, 'handler') : 'no handlers');
  const offReason = file.plugin?.enabled === false ? 'plugin is off' : hook.state;
  const state = isActive ? [when, hook.stateReason?.replace(/\.$/, '')] : [offReason, when];
  return createRow({
    ...getCommonFields('hook', file, hook, getHookOffers({ file, hook }, input)),
    ...getHookCheckbox({ file, hook }, set),
    label: hook.name,
    description: isOffHere ? ['off in this workspace'] : compact(state),
    tooltip: compact([
      hook.name,
      isOffHere ? OFF_HERE : hook.stateReason,
      ...(only?.tooltip ?? []),
    ]),
    icon: hook.isRecorder && isActive ? { name: 'record' } : icon,
    isExpanded: isActive && !hook.isRecorder && file.scope !== 'plugin',
    findings,
    span: hook.span,
    children: only ? [] : rows,
  });
}

export function createHandlerRow(ref: HandlerRef, input: TreeInput): Row {
  const { file, hook, handler } = ref;
  const { id, event, matcher, command, label, timeoutMs } = handler;
  const { context } = input.set;
  const fires = getSystem(file.system).events.find(({ name }) => name === event)?.fires;
  const folder = file.workingDirectory && formatPath(file.workingDirectory, context);
  return createRow({
    ...getCommonFields('handler', file, hook, getHandlerOffers(ref, input.set)),
    // A handler's id changes when it moves, so the command keeps the selection on the right row.
    key: `${event} ${command}`,
    event,
    handlerId: id,
    label: describeTrigger(handler, file.system, context),
    description: [(label ?? command) || '(no command)'],
    tooltip: compact([
      label ?? command,
      label !== null && `Run as: ${command}`,
      fires ? `${event} fires ${fires}.` : event,
      matcher && `Matcher: ${matcher}`,
      folder && `Folder: ${folder}`,
      timeoutMs !== null && `Timeout: ${formatDuration(timeoutMs)}`,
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
  offers: Offers,
): CommonFields {
  return {
    kind,
    system: file.system,
    scope: file.scope,
    file: file.path,
    hook: hook?.name ?? null,
    isInactive: hook ? hook.state !== 'active' : file.plugin?.enabled === false,
    contextValue: toContextValue(kind, offers),
  };
}

function compact(parts: (string | false | null | undefined)[]): string[] {
  return parts.filter((part): part is string => Boolean(part));
}
