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
import { findTextErrors, getSyntaxErrorOffset, isUtf16 } from './load-errors';
import { resolveStates } from './states';

type LoadedConfig = Config & Pick<AgyFile, 'isUtf16'>;

export function loadFiles(places: readonly ConfigLocation[], context: Context): AgyFile[] {
  const files = places.map((place) => loadFile(place, context));
  resolveStates(files, context);
  return files;
}

function loadFile(place: ConfigLocation, context: Context): AgyFile {
  try {
    const config = currentConfig(place, context);
    const [first] = config.loadErrors;
    return {
      ...place,
      ...config,
      text: config.document.text,
      loads: !first,
      failure: first ?? null,
      // Antigravity never sees a misplaced file, so there is nothing in it to list, enable or run.
      hooks:
        place.discovery === 'misplaced' ? [] : config.entries.map((entry) => hookOf(entry, place)),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const failure = createUnreadableFinding(error.message);
    const nothing = decodeConfig({ text: '', root: null, errors: [] });
    return { ...place, ...nothing, text: '', loads: null, failure, hooks: [], isUtf16: false };
  }
}

/** A keystroke in one file leaves the others as they were. */
function currentConfig(place: ConfigLocation, context: Context): LoadedConfig {
  const configs = getMemo<LoadedConfig>(context, 'config');
  const [known, typed] = [configs.get(place.path), context.unsaved.get(place.path)];
  if (known && (typed === undefined || typed === known.document.text)) return known;
  const config = readConfig(place, context);
  configs.set(place.path, config);
  return config;
}

function readConfig(place: ConfigLocation, context: Context): LoadedConfig {
  const source = readCurrentSource(place.path, context);
  const document = parseJsonDocument(source.text);
  const config = decodeConfig(
    isUnmarkedUtf16(source) ? { ...document, root: null } : document,
    dirname(place.path),
  );
  const inText = findTextErrors(source, document, place.scope, context);
  // Past a syntax error the tree is a guess, and a complaint about its shape could be false.
  const brokenAt = getSyntaxErrorOffset(document);
  const inShape = config.loadErrors.filter(({ span }) => getEnd(span) <= brokenAt);
  return { ...config, loadErrors: [...inText, ...inShape], isUtf16: isUtf16(source) };
}

function hookOf({ name, property, enabled, events }: HookEntry, place: ConfigLocation): AgyHook {
  return {
    name,
    system: place.system,
    scope: place.scope,
    file: place.path,
    span: toSpan(property.keyNode),
    state: 'active',
    stateReason: null,
    enabled,
    isRecorder: name === RECORDER_NAME && place.scope === 'global',
    handlers: events.flatMap(({ handlers }) => handlers),
  };
}
