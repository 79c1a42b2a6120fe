// Every reason for Antigravity to drop a whole hooks.json: in its text, in the types of its values,
// and in its handlers.
import { describeParseError } from '../../../check/rules/load-errors';
import type { Context } from '../../../model/context';
import { createFinding, type Finding } from '../../../model/finding';
import type { Scope } from '../../../model/hook';
import { formatList, quote, truncate } from '../../../text/format';
import {
  describeType,
  getItems,
  getProperties,
  getSourceText,
  getString,
  type JsonDocument,
  type JsonNode,
  type Property,
} from '../../../text/json-document';
import { isUnmarkedUtf16, type SourceFile } from '../../../text/source-file';
import { START, type Span } from '../../../text/span';
import { BEHAVIOURS, PROMPT_MODELS } from '../facts/behaviours';
import { EVENTS, type EventFact } from '../facts/events';
import { appliesTo } from '../facts/fact';
import { findFields, getClearableField, getScalarField, isKey } from './go-fields';

const HOOK_SHAPE = '{"my-hook": {"Stop": [{"command": "…"}]}}';
const HANDLER_SHAPE = '{"command": "…"}';
const GROUP_SHAPE = `{"matcher": "…", "hooks": [${HANDLER_SHAPE}]}`;
const USE_A_COMMAND = "Antigravity can't run a prompt, so use a command, or remove the handler.";
const INT32 = 2 ** 31;

/** `problem` is a sentence without its full stop. */
type Report = (rule: string, span: Span, problem: string, suggestion: string) => void;

/** A function that adds each load error of one hook, or of the file itself, to `errors`. */
export function createReporter(
  document: JsonDocument,
  errors: Finding[],
  hook: string | null = null,
): Report {
  return (rule, span, problem, suggestion) => {
    const message = `${problem}.`;
    const verdict = { severity: 'error', effect: 'file-dropped' } as const;
    errors.push(createFinding(document, rule, { ...verdict, message, suggestion, span, hook }));
  };
}

export function isUtf16(source: SourceFile): boolean {
  return source.encoding !== 'UTF-8' || isUnmarkedUtf16(source);
}

export function isBlank(text: string): boolean {
  return /^[ \t\r\n]*$/.test(text);
}

/** Where the first syntax error is, or Infinity. Past it, the parsed tree is a guess. */
export function getSyntaxErrorOffset({ errors }: JsonDocument): number {
  return errors.find(({ kind }) => kind === 'syntax')?.span.offset ?? Infinity;
}

/** What drops a file before Antigravity looks at any key. */
export function findTextErrors(
  source: SourceFile,
  document: JsonDocument,
  scope: Scope,
  context: Context,
): Finding[] {
  const errors: Finding[] = [];
  const report = createReporter(document, errors);
  if (isUtf16(source)) {
    report('encoding', START, 'The file is saved as UTF-16', 'Save it as UTF-8.');
    if (isUnmarkedUtf16(source)) return errors;
  }
  const bom = scope === 'plugin' ? BEHAVIOURS.bomDropsPluginFile : BEHAVIOURS.bomDropsFile;
  if (source.hasBom && appliesTo(bom, context)) {
    const suggestion = `Save it as UTF-8 without a BOM, or update Antigravity to ${bom.before}.`;
    report('encoding', START, 'The file starts with a byte order mark (BOM)', suggestion);
  }
  if (isBlank(source.text)) {
    report('syntax', START, 'The file is empty', 'Write {} for a file with no hooks.');
    return errors;
  }
  // Most syntax errors after the first are caused by it.
  const firstSyntaxError = document.errors.find(({ kind }) => kind === 'syntax');
  for (const error of document.errors) {
    if (error.kind === 'syntax' && error !== firstSyntaxError) continue;
    const { problem, suggestion } = describeParseError(error);
    report(error.kind, error.span, problem, suggestion);
  }
  return errors;
}

/** Go decodes every value, even one that a duplicate key replaces, and any wrong type is fatal. */
export function findTypeErrors(document: JsonDocument): Finding[] {
  const { root, text } = document;
  const errors: Finding[] = [];
  const report = createReporter(document, errors);
  if (root && root.type !== 'null' && root.type !== 'object') {
    const problem = `The file holds ${describeType(root)}, not an object of named hooks`;
    report('wrong-type', root, problem, `Use the shape ${HOOK_SHAPE}.`);
  }
  for (const property of getProperties(root)) {
    const { key, value } = property;
    if (value === null || value.type === 'null') continue;
    if (value.type === 'object') checkHookTypes(value, text, createReporter(document, errors, key));
    else reportTopLevelValue(property, value, report);
  }
  return errors;
}

function reportTopLevelValue({ key, keyNode }: Property, value: JsonNode, report: Report): void {
  if (value.type === 'array' && EVENTS.some(({ name }) => isKey(key, name))) {
    const problem = `The event ${quote(key)} is at the top level, where a hook's name belongs`;
    const suggestion = `Put it under a name: {"my-hook": {${quote(key)}: […]}}.`;
    return report('top-level-event', keyNode, problem, suggestion);
  }
  const problem = `${quote(key)} holds ${describeType(value)}, but every top-level key must hold a hook`;
  const suggestion = value.type === 'array' ? `Use the shape ${HOOK_SHAPE}.` : 'Remove it.';
  report('top-level-key', keyNode, problem, suggestion);
}

function checkHookTypes(hook: JsonNode, text: string, report: Report): void {
  checkFieldType(hook, 'enabled', 'boolean', 'Use true or false, without quotes.', report);
  const checkHandler = (handler: JsonNode): void => checkHandlerTypes(handler, text, report);
  const checkGroup = (group: JsonNode): void => {
    const suggestion = 'Use one string of tool names, as in "read_file|view_file".';
    checkFieldType(group, 'matcher', 'string', suggestion, report);
    checkObjectList(group, 'hooks', HANDLER_SHAPE, checkHandler, report);
  };
  for (const { name, hasTool } of EVENTS) {
    if (hasTool) checkObjectList(hook, name, GROUP_SHAPE, checkGroup, report);
    else checkObjectList(hook, name, HANDLER_SHAPE, checkHandler, report);
  }
}

function checkHandlerTypes(handler: JsonNode, text: string, report: Report): void {
  for (const field of ['type', 'command', 'prompt', 'model']) {
    checkFieldType(handler, field, 'string', 'Write it as one string.', report);
  }
  const conflict = findTypeConflict(handler);
  if (conflict) report('invalid-handler', ...conflict);
  for (const { value } of findFields(handler, 'timeout')) {
    if (value === null || value.type === 'null') continue;
    const written = getSourceText(value, text);
    const isInteger = /^-?\d+$/.test(written);
    if (isInteger && Number(written) >= -INT32 && Number(written) < INT32) continue;
    const reason = isInteger ? "doesn't fit in 32 bits" : 'is not written as a whole number';
    const problem = `The timeout ${truncate(written.replace(/\s+/g, ' '), 40)} ${reason}`;
    report('timeout-value', value, problem, 'Use whole seconds, such as 30.');
  }
}

function checkObjectList(
  object: JsonNode,
  field: string,
  shape: string,
  checkItem: (item: JsonNode) => void,
  report: Report,
): void {
  checkFieldType(object, field, 'array', `Use the shape [${shape}].`, report);
  for (const { value } of findFields(object, field)) {
    for (const item of getItems(value)) {
      if (item.type === 'object') checkItem(item);
      else if (item.type !== 'null') {
        const problem = `An item of "${field}" is ${describeType(item)}, not an object`;
        report('wrong-type', item, problem, `Use the shape ${shape}.`);
      }
    }
  }
}

function checkFieldType(
  object: JsonNode,
  field: string,
  type: 'boolean' | 'string' | 'array',
  suggestion: string,
  report: Report,
): void {
  for (const { key, value } of findFields(object, field)) {
    if (value === null || value.type === 'null' || value.type === type) continue;
    const expected = describeType({ ...value, type });
    const problem = `${quote(key)} holds ${describeType(value)}, not ${expected}`;
    report('wrong-type', value, problem, suggestion);
  }
}

function readHandlerField(handler: JsonNode, field: string): string {
  return getString(getScalarField(handler, field)) ?? '';
}

/** Antigravity checks a handler's type as it decodes it, even if a duplicate key then replaces it. */
function findTypeConflict(handler: JsonNode): [Span, string, string] | null {
  const type = getScalarField(handler, 'type');
  const typeName = getString(type) ?? '';
  const hasCommand = readHandlerField(handler, 'command') !== '';
  if (type && typeName === 'prompt') {
    return hasCommand
      ? [type, 'A prompt handler has a "command"', 'Use the type "command".']
      : null;
  }
  if (type && typeName !== '' && typeName !== 'command') {
    return [type, `${quote(typeName)} is not a type of handler`, 'Use "command", in lower case.'];
  }
  const field = ['prompt', 'model'].find((name) => readHandlerField(handler, name));
  if (field === undefined) return null;
  if (!hasCommand) return [handler, `A handler has "${field}", but no "command"`, USE_A_COMMAND];
  const property = getScalarField(handler, field)?.parent ?? handler;
  return [property, `A handler has both "command" and "${field}"`, `Remove "${field}".`];
}

/** Antigravity validates the handlers that are left after decoding, in a disabled hook too. */
export function validateHandler(handler: JsonNode, event: EventFact, report: Report): void {
  if (findTypeConflict(handler)) return;
  const isPrompt = readHandlerField(handler, 'type') === 'prompt';
  if (isPrompt && event.refusesPrompts) {
    return report(
      'invalid-handler',
      handler,
      `${event.name} takes no prompt handler`,
      USE_A_COMMAND,
    );
  }
  const required = getScalarField(handler, isPrompt ? 'prompt' : 'command');
  // A value of the wrong type has been reported already.
  if (required && required.value !== '') {
    if (isPrompt) validateModel(handler, report);
    return;
  }
  const lack = required ? 'an empty' : 'no';
  if (isPrompt) {
    return report(
      'invalid-handler',
      handler,
      `A prompt handler has ${lack} "prompt"`,
      USE_A_COMMAND,
    );
  }
  const group = getClearableField(handler, 'hooks');
  if (group && !event.hasTool) {
    const problem = `${event.name} takes handlers directly, not a group`;
    const suggestion = 'Move the handlers out of "hooks".';
    return report('group-under-flat-event', group.keyNode, problem, suggestion);
  }
  const problem = `A ${event.name} handler has ${lack} "command"`;
  report('invalid-handler', required ?? handler, problem, 'Add a command, or remove the handler.');
}

export function isValidHandler(handler: JsonNode, event: EventFact): boolean {
  let isValid = findTypeConflict(handler) === null;
  validateHandler(handler, event, () => (isValid = false));
  return isValid;
}

function validateModel(handler: JsonNode, report: Report): void {
  const model = getScalarField(handler, 'model');
  const name = getString(model);
  if (!model || !name || PROMPT_MODELS.includes(name.trim().toLowerCase())) return;
  const problem = `${quote(name)} is not a model for a prompt handler`;
  const suggestion = `The models are ${formatList(PROMPT_MODELS, 'and')}. ${USE_A_COMMAND}`;
  report('invalid-handler', model, problem, suggestion);
}
