import { dirname } from 'node:path';
import { getMemo, readCurrentSource, type Context } from '../../../model/context';
import { createUnreadableFinding } from '../../../model/finding';
import type { ConfigLocation } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { parseJsonDocument } from '../../../text/json-document';
import { isUnmarkedUtf16 } from '../../../text/source-file';
import { getEnd, toSpan } from '../../../text/span';
import { RECORDER_NAME, type AgyFile, type AgyHook, type Config, type HookEntry } from '../model';
import { decodeConfig } from './decode';
import { loadDefinition } from './definition';
import { findTextErrors, getSyntaxErrorOffset, isUtf16 } from './load-errors';
import { resolveStates } from './states';

type LoadedConfig = Config & Pick<AgyFile, 'isUtf16'>;

export function loadFiles(locations: readonly ConfigLocation[], context: Context): AgyFile[] {
  const files = locations.map((location) => loadFile(location, context));
  resolveStates(files, context);
  return files;
}

function loadFile(location: ConfigLocation, context: Context): AgyFile {
  try {
    if (location.discovery === 'definition') return loadDefinition(location, context);
    const config = getCurrentConfig(location, context);
    const [first] = config.loadErrors;
    return {
      ...location,
      ...config,
      text: config.document.text,
      loads: !first,
      failure: first ?? null,
      // Antigravity never sees a misplaced file, so there is nothing in it to list, enable or run.
      hooks:
        location.discovery === 'misplaced'
          ? []
          : config.entries.map((entry) => toHook(entry, location)),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const failure = createUnreadableFinding(error.message);
    const empty = decodeConfig({ text: '', root: null, errors: [] });
    return { ...location, ...empty, text: '', loads: null, failure, hooks: [], isUtf16: false };
  }
}

/** Cached by text, so that typing in one file doesn't parse the others again. */
function getCurrentConfig(location: ConfigLocation, context: Context): LoadedConfig {
  const configs = getMemo<LoadedConfig>(context, 'config');
  const [cached, unsavedText] = [configs.get(location.path), context.unsaved.get(location.path)];
  if (cached && (unsavedText === undefined || unsavedText === cached.document.text)) return cached;
  const config = readConfig(location, context);
  configs.set(location.path, config);
  return config;
}

function readConfig(location: ConfigLocation, context: Context): LoadedConfig {
  const source = readCurrentSource(location.path, context);
  const document = parseJsonDocument(source.text);
  const config = decodeConfig(
    isUnmarkedUtf16(source) ? { ...document, root: null } : document,
    dirname(location.path),
  );
  const textErrors = findTextErrors(source, document, location.scope, context);
  // After a syntax error the parsed structure is a guess, so errors in it may be false.
  const brokenAt = getSyntaxErrorOffset(document);
  const structureErrors = config.loadErrors.filter(({ span }) => getEnd(span) <= brokenAt);
  return { ...config, loadErrors: [...textErrors, ...structureErrors], isUtf16: isUtf16(source) };
}

function toHook({ name, property, enabled, events }: HookEntry, location: ConfigLocation): AgyHook {
  return {
    name,
    system: location.system,
    scope: location.scope,
    file: location.path,
    span: toSpan(property.keyNode),
    state: 'active',
    stateReason: null,
    enabled,
    isRecorder: name === RECORDER_NAME && location.scope === 'global',
    handlers: events.flatMap(({ handlers }) => handlers),
  };
}
