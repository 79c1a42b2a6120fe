// Tells Antigravity's hook files from other agents' by their content.
import { basename } from 'node:path';
import { readCurrentSource, type Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { getProperties, parseJsonDocument, type JsonNode } from '../../../text/json-document';
import { EVENTS } from '../facts/events';
import { HOOKS_FILE } from '../facts/locations';
import { isKey } from '../loading/go-fields';

/**
 * Antigravity accepts any letter case. `isSame` can be stricter, since `hooks.stop` is Cursor's.
 */
function holdsEvents(node: JsonNode | null, isSame = isKey): boolean {
  return getProperties(node).some(
    ({ key, value }) => value?.type === 'array' && EVENTS.some(({ name }) => isSame(key, name)),
  );
}

/** Other agents put their events straight under `hooks`. Only Antigravity gives each hook a name. */
export function holdsNamedHooks(node: JsonNode | null): boolean {
  return getProperties(node).some(({ key, value }) => key !== 'hooks' && holdsEvents(value));
}

function getHooksValue(root: JsonNode | null): JsonNode | null {
  return getProperties(root).find(({ key }) => key === 'hooks')?.value ?? null;
}

export function parseRoot(path: string, context: Context): JsonNode | null {
  try {
    return parseJsonDocument(readCurrentSource(path, context).text).root;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Whether a hook file, or the `hooks` of a settings file, is written for Antigravity. */
export function hasAgyFormat(path: string, context: Context): boolean {
  const root = parseRoot(path, context);
  return (
    holdsNamedHooks(getHooksValue(root)) || (basename(path) === HOOKS_FILE && holdsNamedHooks(root))
  );
}

/** Other agents' plugins also have a plugin.json, but their hook file has no Antigravity event. */
export function hasOtherAgentFormat(path: string, context: Context): boolean {
  const root = parseRoot(path, context);
  const hooks = getHooksValue(root);
  const isAgyFormat =
    holdsEvents(hooks, Object.is) || holdsNamedHooks(hooks) || holdsNamedHooks(root);
  return hooks?.type === 'object' && !isAgyFormat;
}
