import type { Command } from 'commander';
import {
  escapeControlCharacters,
  formatDuration,
  formatPath,
  getHooks,
  getUnchecked,
  getUntrusted,
  loadHookSet,
  requireReadable,
  type Context,
  type Handler,
  type Hook,
  type HookFile,
  type HookState,
  type Tone,
} from '../../engine/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { paint, print, printError, printJson } from '../output';
import { printUnchecked, toUncheckedJson } from '../unchecked-output';

const STATE_TONES: Record<HookState, Tone> = {
  active: 'good',
  disabled: 'quiet',
  shadowed: 'caution',
  dropped: 'bad',
};

export function registerList(program: Command): void {
  const command = program
    .command('list')
    .description('list every hook that applies to the workspace, with its state')
    .action(() => list(command.optsWithGlobals()));
  addExamples(command, 'hookbench list', 'hookbench list --workspace app --workspace lib --json');
}

async function list(options: CommonOptions): Promise<void> {
  const set = await loadHookSet(createCommandContext(options));
  const { files, context, skipped = [] } = set;
  requireReadable(files, context);
  const untrusted = getUntrusted(set);
  if (options.json) {
    for (const { path, loads, failure } of files) {
      if (loads === null) printError(`${path} is not listed. ${failure?.message}`);
    }
    const unchecked = toUncheckedJson([...getUnchecked(set), ...untrusted]);
    return printJson({ hooks: getHooks(files).map(toHookJson), unchecked });
  }
  if (files.length === 0) {
    print('No hook files apply to this workspace. "hookbench add" lists recipes to start from.');
  } else {
    print(files.map((file) => formatFile(file, context).join('\n')).join('\n\n'));
    if (skipped.length + untrusted.length > 0) print('');
  }
  printUnchecked(untrusted, context, 'Not trusted');
  printUnchecked(skipped, context, 'Not listed');
}

function toHookJson({ name, system, scope, file, state, stateReason, handlers }: Hook): object {
  return {
    name,
    system,
    scope,
    file,
    state,
    stateReason,
    handlers: handlers.map(({ event, matcher, command, label, timeoutMs }) => ({
      event,
      matcher,
      command: command || null,
      label,
      timeoutMs,
    })),
  };
}

function formatFile(file: HookFile, context: Context): string[] {
  const scope = file.discovery === 'uninstalled' ? `${file.scope}, not installed` : file.scope;
  const title = paint('strong', escapeControlCharacters(formatPath(file.path, context)));
  const lines = [`${title}  ${paint('quiet', scope)}`];
  if (file.discovery === 'misplaced') {
    lines.push(
      `  ${paint('bad', 'Not read')}: hooks are not loaded from this location. See "hookbench check".`,
    );
  } else if (file.failure) {
    const { line, column, message } = file.failure;
    const verdict = file.loads === null ? 'Not read' : `Dropped (line ${line}, column ${column})`;
    lines.push(`  ${paint('bad', verdict)}: ${escapeControlCharacters(message)}`);
  } else if (file.hooks.length === 0) {
    lines.push(paint('quiet', `  ${file.description ?? 'No hooks.'}`));
  }
  return lines.concat(file.hooks.flatMap(formatHook));
}

function formatHook({ name, state, stateReason, handlers }: Hook): string[] {
  const reason =
    stateReason === null || state === 'dropped' ? '' : `  ${escapeControlCharacters(stateReason)}`;
  const isEmpty = state === 'active' && handlers.length === 0;
  const label = isEmpty
    ? paint('caution', 'active, with no handlers')
    : paint(STATE_TONES[state], state);
  return [
    `  ${escapeControlCharacters(name)}  ${label}${reason && paint('quiet', reason)}`,
    ...handlers.map(formatHandler),
  ];
}

function formatHandler({
  event,
  matcher,
  command,
  label,
  timeoutMs,
  timeoutSpan,
}: Handler): string {
  const trigger = matcher ? `${event} [${matcher}]` : event;
  const timeout = timeoutSpan && timeoutMs ? `  (timeout ${formatDuration(timeoutMs)})` : '';
  return `    ${paint('quiet', escapeControlCharacters(trigger))}  ${escapeControlCharacters((label ?? command) || '(no command)')}${timeout && paint('quiet', timeout)}`;
}
