// Converts between a matcher and the list of tools that a user ticks.
import type { Context } from '../model/context';
import type { ToolInfo } from '../model/event';
import { getSystem } from '../systems/registry';

/**
 * Lists each tool once, under its current name, with its other names as aliases. Current tools come
 * first.
 */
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

/**
 * Builds a matcher for the tools and all their aliases. With no tools it is null, which matches
 * all.
 */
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

/** The tools that a matcher lists. Null if it is a pattern, or names an unknown tool. */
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
