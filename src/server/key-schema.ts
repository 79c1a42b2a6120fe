import {
  ClientCapabilities,
  getLanguageService,
  TextDocument,
  type JSONDocument,
  type JSONSchema,
  type LanguageService,
} from 'vscode-json-languageservice';
import type { HookDocument } from './document';
import type { Settings } from './settings';
import { isReadableJson } from './string-value';

export interface KeyService {
  service: LanguageService;
  parsed: JSONDocument;
}

function serviceFor(schema: JSONSchema, fileMatch: readonly string[]): LanguageService {
  const service = getLanguageService({ clientCapabilities: ClientCapabilities.LATEST });
  service.configure({ schemas: [{ uri: 'hookbench:keys', fileMatch: [...fileMatch], schema }] });
  return service;
}

/**
 * VS Code's own JSON service on the system's schema, so that keys are completed and explained alike
 * everywhere. Null where the editor applies that schema itself, and would show everything twice.
 */
export function keyService(document: HookDocument, settings: Settings): KeyService | null {
  const schema = isReadableJson(document) && document.system.getKeySchema?.();
  if (!schema) return null;
  const { uri, languageId, version } = document.buffer;
  // Its parser stops at a byte order mark. A space keeps every position.
  const text = document.buffer.getText().replace(/^\uFEFF/, ' ');
  const buffer = TextDocument.create(uri, languageId, version, text);
  const editors = serviceFor({}, settings.schemaPatterns);
  const parsed = editors.parseJSONDocument(buffer);
  if (editors.getLanguageStatus(buffer, parsed).schemas.includes('hookbench:keys')) return null;
  return { service: serviceFor(schema, ['*']), parsed };
}
