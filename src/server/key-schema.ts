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

function createService(schema: JSONSchema, fileMatch: readonly string[]): LanguageService {
  const service = getLanguageService({ clientCapabilities: ClientCapabilities.LATEST });
  service.configure({ schemas: [{ uri: 'hookbench:keys', fileMatch: [...fileMatch], schema }] });
  return service;
}

/**
 * VS Code's own JSON service on the system's schema, so that keys are completed and explained alike
 * in every editor. Null where the editor applies that schema itself, and would show everything twice.
 */
export function getKeyService(document: HookDocument, settings: Settings): KeyService | null {
  const schema = isReadableJson(document) && document.system.getKeySchema?.();
  if (!schema) return null;
  const { uri, languageId, version } = document.buffer;
  // The JSON parser stops at a byte order mark. Replacing it with a space keeps every offset.
  const text = document.buffer.getText().replace(/^\uFEFF/, ' ');
  const buffer = TextDocument.create(uri, languageId, version, text);
  const editorService = createService({}, settings.schemaPatterns);
  const parsed = editorService.parseJSONDocument(buffer);
  if (editorService.getLanguageStatus(buffer, parsed).schemas.includes('hookbench:keys'))
    return null;
  return { service: createService(schema, ['*']), parsed };
}
