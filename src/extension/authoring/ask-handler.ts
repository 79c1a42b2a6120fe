import { basename } from 'node:path';
import * as vscode from 'vscode';
import {
  formatList,
  formatPath,
  getSystem,
  InputError,
  interpreterOf,
  LANGUAGES,
  matcherFor,
  scriptsNear,
  toolChoices,
  toolsListedIn,
  type Action,
  type ConfigLocation,
  type EventInfo,
  type ToolInfo,
} from '../../engine/index';
import { plainLabel } from '../plain-text';
import { refusalOf, separator, type Choice } from '../wizard';
import type { Asking } from './run-plan';

const PATTERN = Symbol('a pattern');

export function askForEvent({ ask, row }: Asking, { system }: ConfigLocation): Promise<EventInfo> {
  const choices = getSystem(system).events.map((event) => ({
    label: event.name,
    detail: event.fires.charAt(0).toUpperCase() + event.fires.slice(1),
    picked: event.name === row.event,
    value: event,
  }));
  return ask.pick('When should it run?', choices);
}

export function toolItem({ name, summary, aliases }: ToolInfo): vscode.QuickPickItem {
  const description =
    aliases.length > 0 ? `${summary}; also ${formatList(aliases, 'and')}` : summary;
  return { label: name, description };
}

/** Null is every tool. Ticking a tool writes each name that it has had. */
export async function askForMatcher(
  { ask, set: { context } }: Asking,
  { system }: ConfigLocation,
  current: string | null,
): Promise<string | null> {
  const listed = toolsListedIn(current, system, context);
  const tools = toolChoices(system, context).map((tool) => ({
    ...toolItem(tool),
    picked: listed?.includes(tool.name),
    value: tool.name,
  }));
  const picked = await ask.pickMany<string | typeof PATTERN>(
    'For which tools? With none ticked, it runs for every tool',
    [
      {
        label: '$(regex) A pattern…',
        description: 'For MCP tools, or any other',
        picked: !listed,
        value: PATTERN,
      },
      ...tools,
    ],
  );
  const ticked = matcherFor(
    picked.filter((it) => it !== PATTERN),
    system,
    context,
  );
  if (!picked.includes(PATTERN)) return ticked;
  const pattern = await ask.text({
    prompt: "A regular expression that must match a tool's whole name.",
    placeholder: 'mcp_github_.*',
    value: [listed ? null : current, ticked].filter(Boolean).join('|'),
    validate(text) {
      const error = getSystem(system).compileMatcher?.(text.trim()).error;
      return error ? `That would never match: ${error}.` : null;
    },
  });
  return pattern.trim() || null;
}

/** `tryCommand` refuses a typed command. `more` are the caller's own choices, listed last. */
export async function askForAction<More>(
  asking: Asking,
  place: ConfigLocation,
  tryCommand: (command: string) => unknown,
  more: Choice<More>[],
): Promise<Action | More> {
  const kind = await asking.ask.pick<Action['kind'] | More>('What should it run?', [
    {
      label: '$(new-file) A new script…',
      detail: 'It changes nothing at first, and shows how to reply',
      value: 'new-script',
    },
    {
      label: '$(file-code) An existing script…',
      detail: 'Its path is written so that the host finds it',
      value: 'script',
    },
    { label: '$(terminal) A command…', detail: 'Any shell command', value: 'command' },
    ...more,
  ]);
  if (kind === 'new-script') return { kind: 'new-script', language: await askForLanguage(asking) };
  if (kind === 'script') return { kind: 'script', path: await askForScript(asking, place) };
  if (kind !== 'command') return kind as More;
  return { kind: 'command', command: await askForCommand(asking, place, '', tryCommand) };
}

export function askForCommand(
  { ask, set }: Asking,
  { workingDirectory }: ConfigLocation,
  value: string,
  tryCommand: (command: string) => unknown,
): Promise<string> {
  if (/[\r\n]/.test(value)) {
    throw new InputError(
      'That command has several lines, which this box would join. Edit it in the file.',
    );
  }
  const folder = workingDirectory && formatPath(workingDirectory, set.context);
  const start = folder === '.' ? 'the workspace root' : folder;
  return ask.text({
    prompt: start ? `The command. It starts in ${start}.` : 'The command.',
    value,
    validate: (text) =>
      text.trim() === '' ? 'Type a command.' : refusalOf(() => tryCommand(text)),
  });
}

async function askForLanguage({ ask, set }: Asking): Promise<(typeof LANGUAGES)[number]> {
  const choices = LANGUAGES.map(async (language) => ({
    label: language.title,
    description: (await interpreterOf(language.programs, set.context)) ?? '$(warning) not on PATH',
    value: language,
  }));
  return ask.pick('In which language?', await Promise.all(choices));
}

async function askForScript(
  { ask, set: { context } }: Asking,
  place: ConfigLocation,
): Promise<string> {
  const near = scriptsNear(place).map((path) => ({
    label: plainLabel(basename(path)),
    description: plainLabel(formatPath(path, context)),
    value: path,
  }));
  const browse = { label: '$(folder-opened) Browse…', value: null };
  const chosen =
    near.length > 0 ? await ask.pick('Which script?', [...near, separator(''), browse]) : null;
  const defaultUri = vscode.Uri.file(place.root ?? context.home);
  return chosen ?? ask.file({ title: 'The script to run', openLabel: 'Choose', defaultUri });
}
