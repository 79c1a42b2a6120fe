import type { Context } from '../model/context';
import type { HookSystem } from '../model/system';
import type { HookEvent } from '../model/trace';
import { getSystem } from '../systems/registry';
import { isJsonObject, mergeDeep, type JsonObject, type JsonValue } from '../text/json';
import { fillFolders } from './folder-variables';
import type { HookTest } from './model';

const MARKER = 'hookbench_marker';

/** The keys that lead to the tool's name in an event's payload, as the system's sample shows. */
export function toolNamePath(system: HookSystem, event: string, context: Context): string[] | null {
  const search = (value: JsonValue): string[] | null => {
    if (value === MARKER) return [];
    for (const [key, member] of isJsonObject(value) ? Object.entries(value) : []) {
      const rest = search(member);
      if (rest) return [key, ...rest];
    }
    return null;
  };
  return search(system.createSample(event, MARKER, context));
}

function valueAt(payload: JsonObject, path: readonly string[]): JsonValue | undefined {
  return path.reduce<JsonValue | undefined>(
    (value, key) => (isJsonObject(value) ? value[key] : undefined),
    payload,
  );
}

export function toolIn({ system, name, payload }: HookEvent, context: Context): string | null {
  const tool = valueAt(payload, toolNamePath(getSystem(system), name, context) ?? []);
  return typeof tool === 'string' ? tool : null;
}

/** The sample that lies beneath a test's payload. */
export function sampleBeneath(event: HookEvent, context: Context): JsonObject {
  return getSystem(event.system).createSample(event.name, toolIn(event, context), context);
}

/** The event that a test sends. With a `folder`, the files that its sample names are made there. */
export function createTestEvent(test: HookTest, context: Context, folder?: string): HookEvent {
  const given = { system: test.system, name: test.event, payload: test.payload };
  const sample = sampleBeneath(given, context);
  const staged = folder && getSystem(test.system).probeSupport?.stage?.(sample, folder);
  return { ...given, payload: mergeDeep(staged || sample, fillFolders(test.payload, context)) };
}
