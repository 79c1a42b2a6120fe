import { readCurrentSource, type Context } from '../../../model/context';
import { createUnreadableFinding, type Finding } from '../../../model/finding';
import type { ConfigLocation, Hook } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { parseJsonDocument } from '../../../text/json-document';
import { toSpan } from '../../../text/span';
import type { GoldengooseHandler, GoldengooseFile } from '../model';
import { decodeConfig } from './decode';
import { findTextErrors, isInferred } from './load-errors';
import { resolveStates } from './states';

export function loadFiles(
  locations: readonly ConfigLocation[],
  context: Context,
): GoldengooseFile[] {
  const files = locations.map((location) => loadFile(location, context));
  resolveStates(files, context);
  return files;
}

function loadFile(location: ConfigLocation, context: Context): GoldengooseFile {
  try {
    const source = readCurrentSource(location.path, context);
    const document = parseJsonDocument(source.text);
    const config = decodeConfig(document);
    // Past a syntax error the parsed tree is a guess, so an error in its shape could be false.
    const hasSyntaxError = document.errors.some(({ kind }) => kind === 'syntax');
    const loadErrors = [
      ...findTextErrors(location.path, source, document),
      ...(hasSyntaxError ? [] : config.loadErrors),
    ];
    return {
      ...location,
      text: source.text,
      loads: loadErrors.length === 0,
      failure: chooseFailure(loadErrors),
      hooks: config.handlers.map((handler) => toHook(handler, location)),
      loadErrors,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const failure = createUnreadableFinding(error.message);
    return { ...location, text: '', loads: null, failure, hooks: [], loadErrors: [] };
  }
}

/** Prefers a documented error to an inferred one. */
function chooseFailure(loadErrors: readonly Finding[]): Finding | null {
  const error = loadErrors.find((it) => !isInferred(it)) ?? loadErrors[0];
  if (!error) return null;
  return isInferred(error)
    ? { ...error, message: `${error.message} This restriction is inferred from gooselake.` }
    : error;
}

function toHook(handler: GoldengooseHandler, location: ConfigLocation): Hook<GoldengooseHandler> {
  return {
    name: handler.name,
    system: location.system,
    scope: location.scope,
    file: location.path,
    span: toSpan(handler.nameNode ?? handler.node),
    state: 'active',
    stateReason: null,
    enabled: null,
    handlers: [handler],
  };
}
