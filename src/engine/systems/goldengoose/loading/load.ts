import { readCurrentSource, type Context } from '../../../model/context';
import { createFinding, createUnreadableFinding } from '../../../model/finding';
import type { ConfigLocation, Hook } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { parseJsonDocument } from '../../../text/json-document';
import { toSpan } from '../../../text/span';
import type { Entry, TeamFile } from '../model';
import { decodeConfig } from './decode';
import { settleStates } from './states';
import { textRejections } from './text-rejections';

export function loadFiles(places: readonly ConfigLocation[], context: Context): TeamFile[] {
  const files = places.map((place) => loadFile(place, context));
  settleStates(files, context);
  return files;
}

function loadFile(place: ConfigLocation, context: Context): TeamFile {
  try {
    const source = readCurrentSource(place.path, context);
    const document = parseJsonDocument(source.text);
    const config = decodeConfig(document);
    // Past a syntax error the tree is a guess, and a complaint about its shape could be false.
    const isBroken = document.errors.some(({ kind }) => kind === 'syntax');
    const rejections = [
      ...textRejections(place.path, source, document),
      ...(isBroken ? [] : config.rejections),
    ];
    const first = rejections.find(({ isInferred }) => !isInferred) ?? rejections[0];
    return {
      ...place,
      text: source.text,
      loads: !first,
      failure: first
        ? createFinding(source, first.rule, {
            severity: first.isInferred ? 'warning' : 'error',
            effect: 'file-dropped',
            message: `${first.reason.charAt(0).toUpperCase()}${first.reason.slice(1)}${first.isInferred ? ' (inferred)' : ''}.`,
            span: first.span,
          })
        : null,
      hooks: config.entries.map((entry) => hookOf(entry, place)),
      rejections,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const failure = createUnreadableFinding(error.message);
    return { ...place, text: '', loads: null, failure, hooks: [], rejections: [] };
  }
}

function hookOf(entry: Entry, place: ConfigLocation): Hook<Entry> {
  return {
    name: entry.name,
    system: place.system,
    scope: place.scope,
    file: place.path,
    span: toSpan(entry.nameNode ?? entry.node),
    state: 'active',
    stateReason: null,
    enabled: null,
    handlers: [entry],
  };
}
