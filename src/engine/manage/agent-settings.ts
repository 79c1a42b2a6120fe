// Registers a guard in the settings of Claude Code, Gemini CLI and Codex, and takes it out again.
import { dirname, join, relative, sep } from 'node:path';
import { getNodeValue } from 'jsonc-parser';
import { AGENT_FLAG, GUARD_FILE, isGuardCommand } from '../../runtime/guard/formats';
import { AGENT_IDS, AGENTS, getToolEvent, turnsOffHooks, type AgentId } from '../agents/agents';
import { quotePath } from '../check/rules/command-rule';
import type { Context } from '../model/context';
import type { GuardFiles } from '../model/guard';
import type { ConfigLocation } from '../model/hook';
import { InputError } from '../text/errors';
import type { JsonObject, JsonValue } from '../text/json';
import {
  describeType,
  getItems,
  getProperties,
  getSourceText,
  getString,
  parseJsonDocument,
  type JsonNode,
} from '../text/json-document';
import { insertItem, insertProperty, removeMember, replaceValue } from '../text/json-edits';
import { formatPath, isFolder, tryStat } from '../text/paths';
import { applyTextEdits, createPositionFinder, getEnd, type TextEdit } from '../text/span';

export const EMPTY_SETTINGS = '{}\n';
export const GUARD_TIMEOUT_SECONDS = 20;

/** One of another agent's settings files, which may not exist. */
export interface AgentSettings {
  agent: AgentId;
  path: string;
  /** The project or the home folder. */
  base: string;
}

/** The files in which a guard at this location may be registered. An agent's first is the one to add to. */
export function listAgentSettings(location: ConfigLocation, { home }: Context): AgentSettings[] {
  if (location.scope !== 'workspace' && location.scope !== 'global') return [];
  const base = location.root ?? home;
  return AGENT_IDS.flatMap((agent) =>
    AGENTS[agent].settingsFiles.map((name) => ({ agent, base, path: join(base, name) })),
  );
}

export function getAgentSettings(
  agent: AgentId,
  location: ConfigLocation,
  context: Context,
): AgentSettings {
  return listAgentSettings(location, context).find((it) => it.agent === agent) as AgentSettings;
}

/** The agents that have left a sign of being used in this project or home folder. */
export function findAgentsInUse(location: ConfigLocation, context: Context): AgentId[] {
  // Antigravity keeps its own files in ~/.gemini too.
  const used = listAgentSettings(location, context).filter(({ agent, base, path }) =>
    agent === 'gemini' && base === context.home ? tryStat(path) : isFolder(dirname(path)),
  );
  return [...new Set(used.map(({ agent }) => agent))];
}

/** Whether the settings run a guard with this policy. */
export function isRegistered(text: string, settings: AgentSettings, policy: string): boolean {
  return findCommand(text, settings, policy) !== undefined;
}

/** Throws an InputError for a file that its agent can't load, or that has no room for a hook. */
export function register(
  text: string,
  settings: AgentSettings,
  guard: GuardFiles,
  context: Context,
): TextEdit[] {
  if (text.trim() === '') {
    const content = applyTextEdits(
      EMPTY_SETTINGS,
      register(EMPTY_SETTINGS, settings, guard, context),
    );
    return [{ offset: 0, length: text.length, content }];
  }
  const agent = AGENTS[settings.agent];
  const refuse = (problem: string): InputError =>
    new InputError(
      `${formatPath(settings.path, context)} ${problem}, so ${agent.title} can't load hooks from it. Nothing was changed. Fix that first.`,
    );
  const { root, errors } = parseJsonDocument(text);
  const error = errors.find(({ kind }) => kind !== 'comment' || !agent.allowsComments);
  if (error) {
    const { line } = createPositionFinder(text)(error.span.offset);
    throw refuse(`has ${error.description} on line ${line}`);
  }
  if (root?.type !== 'object') throw refuse('is not a JSON object');
  if (isRegistered(text, settings, guard.policy)) return [];

  const event = getToolEvent(agent);
  const group = { hooks: [createHandler(settings, guard, context)] };
  const hooks = getMember(root, 'hooks');
  if (!hooks) return [insertProperty(text, root, 'hooks', { [event]: [group] })];
  if (hooks.type !== 'object') throw refuse(`has ${describeType(hooks)} for "hooks"`);
  const groups = getMember(hooks, event);
  if (!groups) return [insertProperty(text, hooks, event, [group])];
  if (groups.type !== 'array') throw refuse(`has ${describeType(groups)} for "${event}"`);
  return [insertItem(text, groups, group)];
}

/** The text without the guard, and without what would be left empty. Null if nothing is left. */
export function unregister(text: string, settings: AgentSettings, policy: string): string | null {
  let member = findCommand(text, settings, policy)?.parent?.parent;
  if (!member?.parent) return text;
  // A group goes with its last handler, whatever matcher it has.
  if (isOnlyMember(member, text)) member = member.parent.parent?.parent as JsonNode;
  while (isOnlyMember(member, text)) {
    const container = member.parent as JsonNode;
    if (!container.parent && getSourceText(container, text) === text.trim()) return null;
    if (!container.parent) break;
    member = container.parent;
  }
  return unregister(applyTextEdits(text, cutMember(member, text)), settings, policy);
}

/** The text with the guard's command changed to name its files' new paths. */
export function redirect(
  text: string,
  settings: AgentSettings,
  policy: string,
  moved: string,
): string {
  const node = findCommand(text, settings, policy);
  if (!node || moved === policy) return text;
  const [before, after] = [policy, moved].map((path) => toRelativeWord(path, settings.base));
  const command = (node.value as string).replace(before as string, () => after as string);
  return applyTextEdits(text, [replaceValue(text, node, command)]);
}

/** Why the agent may not run a guard that is registered in this text. */
export function getRegistrationWarnings(
  text: string,
  { agent, base, path }: AgentSettings,
  context: Context,
): string[] {
  const { title, settingsVariable } = AGENTS[agent];
  const { root } = parseJsonDocument(text);
  const shown = formatPath(path, context);
  const isOff = root?.type === 'object' && turnsOffHooks(getNodeValue(root) as JsonObject);
  return [
    ...(isOff ? [`${shown} turns off all hooks, so ${title} won't run the guard.`] : []),
    ...(base === context.home && context.env[settingsVariable]
      ? [`${settingsVariable} is set, so ${title} may not read ${shown}.`]
      : []),
  ];
}

function createHandler(settings: AgentSettings, guard: GuardFiles, context: Context): JsonObject {
  const { timeout, replies } = AGENTS[settings.agent];
  const start = getPathStart(settings, context);
  const [runtime, policy] = [guard.runtime, guard.policy].map(
    (path) => `"${start}${toRelativeWord(path, settings.base)}"`,
  );
  const failure: Record<string, JsonValue> = replies.failureBlocks.includes('before-tool')
    ? { onFailure: 'block' }
    : {};
  return {
    type: 'command',
    command: `node ${runtime} ${policy} ${AGENT_FLAG} ${settings.agent}`,
    timeout: (GUARD_TIMEOUT_SECONDS * 1000) / timeout.unitMs,
    ...failure,
  };
}

/** How a command reaches the base folder on any teammate's machine, in sh and in PowerShell alike. */
function getPathStart({ agent, base }: AgentSettings, { home }: Context): string {
  if (base === home) return '$HOME/';
  const { runsInProject, projectVariables } = AGENTS[agent];
  if (runsInProject) return '';
  if (projectVariables[0]) return `$${projectVariables[0]}/`;
  // Only in a repository does the agent find a project's hooks from a subfolder.
  for (let top = base; top !== dirname(top); top = dirname(top)) {
    if (tryStat(join(top, '.git')) === null) continue;
    return `$(git rev-parse --show-toplevel)/${top === base ? '' : `${toRelativeWord(base, top)}/`}`;
  }
  return '';
}

/** A relative path, as it is written inside double quotes. */
function toRelativeWord(path: string, base: string): string {
  return quotePath(relative(base, path).split(sep).join('/'), '"', false).slice(1, -1);
}

function getMember(object: JsonNode | null, key: string): JsonNode | null {
  return getProperties(object).findLast((property) => property.key === key)?.value ?? null;
}

/** Undefined also for text that is not JSON, whose tree is only a guess. */
function findCommand(
  text: string,
  { agent, base }: AgentSettings,
  policy: string,
): JsonNode | undefined {
  if (!text.includes(GUARD_FILE)) return undefined;
  const { root, errors } = parseJsonDocument(text);
  if (errors.some(({ kind }) => kind === 'syntax')) return undefined;
  const wanted = toRelativeWord(policy, base);
  const namesPolicy = (command: string): boolean =>
    [...'/"\' '].some((before) =>
      [...'"\' '].some((after) => `${command} `.includes(before + wanted + after)),
    );
  return getItems(getMember(getMember(root, 'hooks'), getToolEvent(AGENTS[agent])))
    .flatMap((group) => getItems(getMember(group, 'hooks')))
    .flatMap((handler) => getMember(handler, 'command') ?? [])
    .find((node) => isGuardCommand(getString(node)) && namesPolicy(node.value as string));
}

/** A comment beside it counts as another member, since the user would miss it. */
function isOnlyMember(member: JsonNode, text: string): boolean {
  const container = member.parent as JsonNode;
  return getSourceText(container, text).slice(1, -1).trim() === getSourceText(member, text);
}

/** Like `removeMember`, but keeps the comments around the member. */
function cutMember(member: JsonNode, text: string): TextEdit[] {
  const whole = removeMember(member);
  const gaps = [text.slice(whole.offset, member.offset), text.slice(getEnd(member), getEnd(whole))];
  if (!gaps.join('').includes('/')) return [whole];
  const blanked = getSourceText(whole, text)
    .replace(getSourceText(member, text), (it) => ' '.repeat(it.length))
    .replace(/\/\/.*|\/\*[^]*?\*\//g, (it) => ' '.repeat(it.length));
  const comma = blanked.indexOf(',');
  const space = /\s*$/.exec(gaps[0] as string)?.[0].length ?? 0;
  // The line break that ends a comment must stay.
  const offset = member.offset - (/\/\/.*\s*$/.test(gaps[0] as string) ? 0 : space);
  return [
    { offset, length: getEnd(member) - offset, content: '' },
    ...(comma < 0 ? [] : [{ offset: whole.offset + comma, length: 1, content: '' }]),
  ];
}
