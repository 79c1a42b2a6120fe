import { isJsonObject, type JsonValue } from '../engine/index';
import { isAgyVersion } from '../engine/systems/antigravity/index';

export interface Settings {
  agyVersion: string | null;
  ignoredRules: readonly string[];
  /** Whether the editor knows of hooks that only a scan of the workspace finds. */
  scansWorkspace: boolean;
  /** Whether the editor has the extension's commands, such as the one that replays. */
  hasExtension: boolean;
}

function toStrings(value: JsonValue | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** Reads the `hookbench` section of an editor's settings. A missing or invalid value gets its default. */
export function readSettings(configuration: unknown): Settings {
  const section =
    isJsonObject(configuration) && isJsonObject(configuration.hookbench)
      ? configuration.hookbench
      : {};
  const { agyVersion } = section;
  return {
    agyVersion: typeof agyVersion === 'string' && isAgyVersion(agyVersion) ? agyVersion : null,
    ignoredRules: toStrings(section.ignoredRules),
    scansWorkspace: section.scansWorkspace === true,
    hasExtension: section.hasExtension === true,
  };
}
