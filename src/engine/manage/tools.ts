import type { Context } from '../model/context';
import type { ToolInfo } from '../model/event';
import { getSystem } from '../systems/registry';

/** Each tool once, by the name in force, with its other names as aliases. The usual ones are first. */
export function getToolChoices(system: string, context: Context): ToolInfo[] {
  const tools = getSystem(system).getTools(context);
  const ranked = [...tools.filter((it) => it.isCurrent), ...tools.filter((it) => !it.isCurrent)];
  const seen = new Set<string>();
  return ranked.filter(({ name, aliases }) => {
    if (seen.has(name)) return false;
    aliases.forEach((alias) => seen.add(alias));
    return true;
  });
}

/** Selects the tools under every name that they have had. With no tools it is null, for all. */
export function createMatcher(
  tools: readonly string[],
  system: string,
  context: Context,
): string | null {
  const known = getSystem(system).getTools(context);
  const names = tools.flatMap((tool) => [
    tool,
    ...(known.find(({ name }) => name === tool)?.aliases ?? []),
  ]);
  return [...new Set(names)].join('|') || null;
}

/** The choices that a matcher lists; null for a pattern that ticking tools could not express. */
export function getListedTools(
  matcher: string | null,
  system: string,
  context: Context,
): string[] | null {
  if (!matcher || matcher === '*') return [];
  const choices = getToolChoices(system, context);
  const listed = matcher
    .split('|')
    .map((part) => choices.find(({ name, aliases }) => name === part || aliases.includes(part)));
  return listed.every((tool) => tool !== undefined) ? listed.map(({ name }) => name) : null;
}
