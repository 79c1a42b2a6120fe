import { isJsonObject, type JsonValue } from '../engine/index';
import { isAgyVersion } from '../engine/systems/antigravity/index';

export interface Settings {
  agyVersion: string | null;
  ignoredRules: readonly string[];
  /** Globs for the files to which the editor applies the contributed schemas. */
  schemaPatterns: readonly string[];
  /** Whether the editor has the extension's commands, such as the one that replays. */
  hasExtension: boolean;
}

function stringsIn(value: JsonValue | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** Reads the `hookbench` section of an editor's settings. What is absent or unusable is left out. */
export function readSettings(given: unknown): Settings {
  const section = isJsonObject(given) && isJsonObject(given.hookbench) ? given.hookbench : {};
  const { agyVersion } = section;
  return {
    agyVersion: typeof agyVersion === 'string' && isAgyVersion(agyVersion) ? agyVersion : null,
    ignoredRules: stringsIn(section.ignoredRules),
    schemaPatterns: stringsIn(section.schemaPatterns),
    hasExtension: section.hasExtension === true,
  };
}
