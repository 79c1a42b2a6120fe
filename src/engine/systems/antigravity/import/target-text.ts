import type { Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { getProperties, type Property } from '../../../text/json-document';
import { removeMembers } from '../../../text/json-edits';
import { formatPath } from '../../../text/paths';
import { applyTextEdits } from '../../../text/span';
import { isNamedHook } from '../bridges/foreign';
import { readAdgCommand } from '../bridges/origin';
import { editing } from '../editing/index';
import { parseConfig } from '../editing/locate';
import type { ImportContext } from './model';

/** The text of hooks.json that the hooks are added to, and the names of the hooks that it lost. */
export function startingText(
  given: string | undefined,
  { place, keptAs, source }: ImportContext,
  context: Context,
): { text: string; replaced: string[] } {
  const empty = { text: editing.emptyText, replaced: [] };
  if (given === undefined || /^\s*(null)?\s*$/.test(given)) return empty;
  const { document, entries } = parseConfig(given);
  const properties = getProperties(document.root);
  const foreign = keptAs === null ? [] : properties.filter((property) => !isNamedHook(property));
  if (foreign.length > 0 && foreign.length === properties.length) return empty;

  // ADG's projection of the same plugin would run each script a second time.
  const projected = entries.filter(({ events }) => {
    const commands = events.flatMap(({ handlers }) => handlers).map(({ command }) => command);
    return (
      source === place.workingDirectory && commands.length > 0 && commands.every(readAdgCommand)
    );
  });
  const text = without(given, [...foreign, ...projected.map(({ property }) => property)]);
  const after = parseConfig(text);
  const [syntax] = after.document.errors;
  const fault = syntax ? `It has ${syntax.description}.` : after.loadErrors[0]?.message;
  if (fault === undefined) return { text, replaced: projected.map(({ name }) => name) };
  throw new InputError(
    `Nothing was changed: Antigravity discards ${formatPath(place.path, context)}. ${fault} Imported hooks would not run there; "hookbench check" says how to mend it.`,
  );
}

function without(text: string, properties: readonly Property[]): string {
  return applyTextEdits(text, removeMembers(properties.map(({ node }) => node)));
}
