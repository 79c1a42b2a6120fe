// Parses and validates a test file. It loads zod, so it is only ever imported on demand.
import { findNodeAtLocation } from 'jsonc-parser';
import type { core } from 'zod';
import { createFinding } from '../model/finding';
import type { HookSystem } from '../model/system';
import type { Outcome } from '../model/trace';
import { findEvent } from '../replay/session';
import { SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { didYouMean, formatList, quote } from '../text/format';
import { isJsonObject } from '../text/json';
import {
  describeType,
  getItems,
  getProperties,
  getString,
  parseJsonDocument,
  type JsonNode,
  type Property,
} from '../text/json-document';
import { createPositionFinder, getEnd, START, type Position, type Span } from '../text/span';
import { createCommandEvent } from './command-table';
import {
  TEST_FORMAT_VERSION,
  type EventDefinition,
  type HookTest,
  type TestDefinition,
  type TestEvent,
  type TestFile,
} from './model';
import { KNOWN_KEYS, testFileShape } from './shape';

const EMPTY_FILE = `{"version": ${TEST_FORMAT_VERSION}, "tests": []}`;

/** Ends parsing at the first error, which `parseTests` returns as a finding. */
class TestParseError extends Error {
  constructor(
    message: string,
    readonly span: Span = START,
  ) {
    super(message);
  }
}

export function parseTests(text: string): Pick<TestFile, 'tests' | 'error'> {
  const findPosition = createPositionFinder(text);
  try {
    const root = parseRoot(text);
    const nodes = getItems(findNodeAtLocation(root, ['tests']) ?? null);
    const definitions = validate(text, root);
    const tests = nodes.map((node, at) =>
      toTest(definitions[at] as TestDefinition, node, findPosition),
    );
    const all = [...getTableTests(root, findPosition), ...tests];
    return { tests: all.sort((a, b) => a.line - b.line || a.column - b.column), error: null };
  } catch (error) {
    if (!(error instanceof TestParseError)) throw error;
    const { message, span } = error;
    const finding = { severity: 'error', effect: 'file-dropped', message, span } as const;
    return { tests: [], error: createFinding({ text }, 'invalid-test-file', finding) };
  }
}

function parseRoot(text: string): JsonNode {
  const { root, errors } = parseJsonDocument(text);
  const [syntaxError] = errors;
  if (syntaxError && text.trim()) {
    throw new TestParseError(
      `This is not valid JSON: it has ${syntaxError.description}.`,
      syntaxError.span,
    );
  }
  if (root?.type !== 'object') {
    throw new TestParseError(
      `A test file must be an object, such as ${EMPTY_FILE}.`,
      root ?? undefined,
    );
  }
  const version = findNodeAtLocation(root, ['version']);
  if (version?.type === 'number' && version.value > TEST_FORMAT_VERSION) {
    const message = `These tests are in format version ${version.value}, and this Hookbench reads version ${TEST_FORMAT_VERSION}. Update Hookbench.`;
    throw new TestParseError(message, version);
  }
  rejectDuplicateKeys(root);
  return root;
}

function rejectDuplicateKeys(node: JsonNode | null): void {
  const seen = new Set<string>();
  for (const { key, keyNode, value } of getProperties(node)) {
    if (seen.has(key)) {
      throw new TestParseError(
        `${quote(key)} appears twice, so one value would be lost. Remove one.`,
        keyNode,
      );
    }
    seen.add(key);
    rejectDuplicateKeys(value);
  }
  getItems(node).forEach(rejectDuplicateKeys);
}

function validate(text: string, root: JsonNode): TestDefinition[] {
  const value = JSON.parse(text) as { tests?: TestDefinition[]; commands?: object };
  const issues = testFileShape.safeParse(value).error?.issues ?? [];
  // A misspelled key is reported as both unknown and missing. "Unknown" is more useful.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue) throw explainIssue(issue, root);
  if (!value.tests && !value.commands)
    throw new TestParseError('"tests" is missing. Add it, or a "commands" table.', root);
  return value.tests ?? [];
}

function explainIssue(issue: core.$ZodIssue, root: JsonNode): TestParseError {
  const path = issue.path as (string | number)[];
  const node = findNodeAtLocation(root, path);
  const last = path.at(-1);
  const subject = typeof last === 'string' ? quote(last) : `Each of "${path.at(-2)}"`;
  if (!node) {
    const suggestion = last === 'version' ? ` Add "version": ${TEST_FORMAT_VERSION}.` : '';
    return new TestParseError(
      `${subject} is missing.${suggestion}`,
      findNodeAtLocation(root, path.slice(0, -1)),
    );
  }
  switch (issue.code) {
    case 'invalid_union': {
      // The only union is of one value and a list of them.
      const inner = issue.errors[node.type === 'array' ? 1 : 0]?.[0] as core.$ZodIssue;
      return explainIssue({ ...inner, path: [...path, ...inner.path] }, root);
    }
    case 'unrecognized_keys': {
      const { key, keyNode } = getProperties(node).find((property) =>
        issue.keys.includes(property.key),
      ) as Property;
      const parent = path.findLast((part) => typeof part === 'string') ?? '';
      const help = suggestChoice(key, KNOWN_KEYS[parent] ?? [], 'The keys here are');
      return new TestParseError(`${quote(key)} is not a known key.${help}`, keyNode);
    }
    case 'invalid_value': {
      const values = issue.values.map(String);
      const given = getString(node) ?? '';
      const guess = values.includes(given) ? ' Remove the quotes.' : didYouMean(given, values);
      return new TestParseError(`${subject} must be ${formatList(values, 'or')}.${guess}`, node);
    }
    case 'invalid_type': {
      const type = issue.expected === 'record' ? 'object' : issue.expected;
      const wanted = `${type === 'string' ? 'a' : 'an'} ${type}`;
      return new TestParseError(`${subject} must be ${wanted}, not ${describeType(node)}.`, node);
    }
    default:
      return new TestParseError(`${subject} must not be empty.`, node);
  }
}

function suggestChoice(given: string, known: string[], listPrefix: string): string {
  return didYouMean(given, known) || ` ${listPrefix} ${formatList(known, 'and')}.`;
}

function getTableTests(root: JsonNode, findPosition: (offset: number) => Position): HookTest[] {
  return getProperties(findNodeAtLocation(root, ['commands']) ?? null).flatMap(({ key, value }) =>
    getItems(value).map((node) => ({
      name: node.value as string,
      before: [],
      ...createCommandEvent(node.value as string),
      expect: { outcome: key as Outcome },
      isTableLine: true,
      end: findPosition(getEnd(node)),
      ...findPosition(node.offset),
      expectPosition: findPosition(node.offset),
    })),
  );
}

function toTest(
  definition: TestDefinition,
  node: JsonNode,
  findPosition: (offset: number) => Position,
): HookTest {
  const expectNode = findNodeAtLocation(node, ['expect']) ?? node;
  if (Object.values(definition.expect).every(isEmptyCheck)) {
    const message = `${quote(definition.name)} expects nothing, so it can never fail. Add a check to "expect", such as "outcome": "deny".`;
    throw new TestParseError(message, expectNode);
  }
  const event = resolveEvent(definition, node);
  const before = getItems(findNodeAtLocation(node, ['before']) ?? null).map((item, at) =>
    resolveEvent({ system: event.system, ...(definition.before?.[at] as EventDefinition) }, item),
  );
  return {
    ...definition,
    ...event,
    before,
    isTableLine: false,
    end: findPosition(getEnd(node)),
    ...findPosition(node.offset),
    expectPosition: findPosition(expectNode.offset),
  };
}

function isEmptyCheck(check: unknown): boolean {
  return (isJsonObject(check) ? Object.keys(check) : (check as string | string[])).length === 0;
}

/** With no `system`, an exact spelling wins, and then the first system that has the event. */
function resolveEvent(definition: EventDefinition, node: JsonNode): TestEvent {
  const systems: HookSystem[] = SYSTEMS.filter(({ id }) => id === (definition.system ?? id));
  if (systems.length === 0) {
    const help = suggestChoice(
      definition.system ?? '',
      SYSTEMS.map(({ id }) => id),
      'The systems are',
    );
    const message = `There is no hook system ${quote(definition.system ?? '')}.${help}`;
    throw new TestParseError(message, findNodeAtLocation(node, ['system']));
  }
  try {
    const { system, event } = findEvent(definition.event, systems);
    return { system: system.id, event: event.name, payload: definition.payload ?? {} };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new TestParseError(error.message, findNodeAtLocation(node, ['event']));
  }
}
