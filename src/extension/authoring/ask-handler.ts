// The wizard steps that ask for a handler's event, tools and command.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import {
  formatList,
  formatPath,
  getSystem,
  InputError,
  findInterpreter,
  LANGUAGES,
  createMatcher,
  findNearbyScripts,
  getToolChoices,
  getListedTools,
  type HandlerAction,
  type ConfigLocation,
  type EventInfo,
  type ToolInfo,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import { getValidationError, createSeparator, type Choice } from '../wizard';
import type { WizardContext } from './edit-command';

const PATTERN = Symbol('a pattern');

export function askForEvent(
  { ask, row }: WizardContext,
  { system }: ConfigLocation,
): Promise<EventInfo> {
  const choices = getSystem(system).events.map((event) => ({
    label: event.name,
    detail: event.fires.charAt(0).toUpperCase() + event.fires.slice(1),
    picked: event.name === row.event,
    value: event,
  }));
  return ask.pick('When should it run?', choices);
}

export function createToolItem({ name, summary, aliases }: ToolInfo): vscode.QuickPickItem {
  const description =
    aliases.length > 0 ? `${summary}; also ${formatList(aliases, 'and')}` : summary;
  return { label: name, description };
}

/** Returns null for every tool. Ticking a tool adds all its names to the matcher. */
export async function askForMatcher(
  { ask, set: { context } }: WizardContext,
  { system }: ConfigLocation,
  current: string | null,
): Promise<string | null> {
  const listed = getListedTools(current, system, context);
  const tools = getToolChoices(system, context).map((tool) => ({
    ...createToolItem(tool),
    picked: listed?.includes(tool.name),
    names: [tool.name, ...tool.aliases],
    value: tool.name,
  }));
  const findError = (text: string): string | null => {
    const { error, exceededLimit } = getSystem(system).compileMatcher?.(text.trim()) ?? {};
    if (exceededLimit) return `It is ${exceededLimit}.`;
    return error ? `That would never match: ${error}.` : null;
  };
  const parseText = (pattern: string): { pattern: string } => {
    const error = findError(pattern);
    if (error) throw new InputError(error);
    return { pattern };
  };
  const picked = await ask.pickMany<string | typeof PATTERN | { pattern: string }>(
    'For which tools? Tick some, or type a name or a pattern. None means every tool',
    [
      {
        label: '$(regex) A pattern…',
        description: 'For MCP tools, or any other',
        picked: !listed,
        names: [],
        value: PATTERN,
      },
      ...tools,
    ],
    { parseText },
  );
  const names = picked.filter((it) => typeof it === 'string');
  const typed = picked.find((it) => typeof it === 'object')?.pattern;
  const parts = [createMatcher(names, system, context), typed].filter(Boolean);
  // "*" means every tool only on its own.
  const chosen = typed === '*' ? typed : parts.join('|');
  if (!picked.includes(PATTERN)) return chosen || null;
  const pattern = await ask.text({
    prompt: "A regular expression that must match a tool's whole name.",
    placeholder: 'mcp_github_.*',
    value: [listed ? null : current, chosen].filter(Boolean).join('|'),
    validate: (text) =>
      text.trim() === '' ? 'Type a pattern, or * for every tool.' : findError(text),
  });
  return pattern.trim();
}

/** `validateCommand` throws for an invalid command. `more` are extra choices, listed last. */
export async function askForAction<More>(
  wizard: WizardContext,
  location: ConfigLocation,
  validateCommand: (command: string) => unknown,
  more: Choice<More>[],
): Promise<HandlerAction | More> {
  const kind = await wizard.ask.pick<HandlerAction['kind'] | More>('What should it run?', [
    {
      label: '$(new-file) A new script…',
      detail: 'It changes nothing at first, and shows how to reply',
      value: 'new-script',
    },
    {
      label: '$(file-code) An existing script…',
      detail: 'Its path is written so that the agent finds it',
      value: 'script',
    },
    { label: '$(terminal) A command…', detail: 'Any shell command', value: 'command' },
    ...more,
  ]);
  if (kind === 'new-script') return { kind: 'new-script', language: await askForLanguage(wizard) };
  if (kind === 'script') return { kind: 'script', path: await askForScript(wizard, location) };
  if (kind !== 'command') return kind as More;
  return { kind: 'command', command: await askForCommand(wizard, location, '', validateCommand) };
}

export function askForCommand(
  { ask, set }: WizardContext,
  { workingDirectory }: ConfigLocation,
  value: string,
  validateCommand: (command: string) => unknown,
): Promise<string> {
  if (/[\r\n]/.test(value)) {
    throw new InputError(
      "That command has several lines, and can't be edited here. Edit it in the file.",
    );
  }
  const folder = workingDirectory && formatPath(workingDirectory, set.context);
  const start = folder === '.' ? 'the workspace root' : folder;
  return ask.text({
    prompt: start ? `The command. It runs in ${start}.` : 'The command.',
    value,
    validate: (text) =>
      text.trim() === '' ? 'Type a command.' : getValidationError(() => validateCommand(text)),
  });
}

async function askForLanguage({ ask, set }: WizardContext): Promise<(typeof LANGUAGES)[number]> {
  const choices = LANGUAGES.map(async (language) => ({
    label: language.title,
    description:
      (await findInterpreter(language.programs, set.context)) ?? '$(warning) not on PATH',
    value: language,
  }));
  return ask.pick('In which language?', await Promise.all(choices));
}

async function askForScript(
  { ask, set: { context } }: WizardContext,
  location: ConfigLocation,
): Promise<string> {
  const near = findNearbyScripts(location).map((path) => ({
    label: escapeLabel(basename(path)),
    description: escapeLabel(formatPath(path, context)),
    value: path,
  }));
  const browse = { label: '$(folder-opened) Browse…', value: null };
  const chosen =
    near.length > 0
      ? await ask.pick('Which script?', [...near, createSeparator(''), browse])
      : null;
  const defaultUri = vscode.Uri.file(location.root ?? context.home);
  return chosen ?? ask.file({ title: 'The script to run', openLabel: 'Choose', defaultUri });
}
