import { findNodeAtLocation } from 'jsonc-parser';
import type { core } from 'zod';
import type { HookSystem } from '../model/system';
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
import { createPositionFinder, getEnd, type Position } from '../text/span';
import { TEST_FORMAT_VERSION, type HookTest, type TestDefinition } from './model';
import { KEYS_AT_DEPTH, testFileShape } from './shape';

const EMPTY_FILE = `{"version": ${TEST_FORMAT_VERSION}, "tests": []}`;

class Misfit extends Error {
  constructor(
    message: string,
    readonly at: { offset: number } | undefined,
  ) {
    super(message);
  }
}

export type ParsedTests =
  { tests: HookTest[]; error: null } | { tests: []; error: { message: string } & Position };

export function parseTests(text: string): ParsedTests {
  const positionAt = createPositionFinder(text);
  try {
    const root = strictRoot(text);
    const nodes = getItems(findNodeAtLocation(root, ['tests']) ?? null);
    const drafts = validated(text, root);
    const tests = nodes.map((node, at) => toTest(drafts[at] as TestDefinition, node, positionAt));
    return { tests, error: null };
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    return { tests: [], error: { message: error.message, ...positionAt(error.at?.offset ?? 0) } };
  }
}

function strictRoot(text: string): JsonNode {
  const { root, errors: faults } = parseJsonDocument(text);
  const [fault] = faults;
  if (fault && text.trim()) {
    throw new Misfit(`This is not valid JSON: it has ${fault.description}.`, fault.span);
  }
  if (root?.type !== 'object') {
    throw new Misfit(`A test file is an object, such as ${EMPTY_FILE}.`, root ?? undefined);
  }
  const version = findNodeAtLocation(root, ['version']);
  if (version?.type === 'number' && version.value > TEST_FORMAT_VERSION) {
    const message = `These tests are in format version ${version.value}, and this Hookbench reads version ${TEST_FORMAT_VERSION}. Update Hookbench.`;
    throw new Misfit(message, version);
  }
  refuseDuplicates(root);
  return root;
}

function refuseDuplicates(node: JsonNode | null): void {
  const seen = new Set<string>();
  for (const { key, keyNode, value } of getProperties(node)) {
    if (seen.has(key)) {
      throw new Misfit(`${quote(key)} is given twice, so one would be lost. Remove one.`, keyNode);
    }
    seen.add(key);
    refuseDuplicates(value);
  }
  getItems(node).forEach(refuseDuplicates);
}

function validated(text: string, root: JsonNode): TestDefinition[] {
  const value = JSON.parse(text) as { tests: TestDefinition[] };
  const issues = testFileShape.safeParse(value).error?.issues ?? [];
  // A misspelt key is also a missing one, and only the first report names the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue) throw explain(issue, root);
  return value.tests;
}

function explain(issue: core.$ZodIssue, root: JsonNode): Misfit {
  const path = issue.path as (string | number)[];
  const node = findNodeAtLocation(root, path);
  const last = path.at(-1);
  const subject = typeof last === 'string' ? quote(last) : `Each of "${path.at(-2)}"`;
  if (!node) {
    const cure = last === 'version' ? ` Add "version": ${TEST_FORMAT_VERSION}.` : '';
    return new Misfit(`${subject} is missing.${cure}`, findNodeAtLocation(root, path.slice(0, -1)));
  }
  switch (issue.code) {
    case 'unrecognized_keys': {
      const { key, keyNode } = getProperties(node).find((one) =>
        issue.keys.includes(one.key),
      ) as Property;
      const help = choices(key, KEYS_AT_DEPTH[path.length] ?? [], 'The keys here are');
      return new Misfit(`${quote(key)} is not a known key.${help}`, keyNode);
    }
    case 'invalid_value': {
      const values = issue.values.map(String);
      const given = getString(node) ?? '';
      const guess = values.includes(given) ? ' Leave out the quotes.' : didYouMean(given, values);
      return new Misfit(`${subject} must be ${formatList(values, 'or')}.${guess}`, node);
    }
    case 'invalid_type': {
      const type = issue.expected === 'record' ? 'object' : issue.expected;
      const wanted = `${type === 'string' ? 'a' : 'an'} ${type}`;
      return new Misfit(`${subject} must be ${wanted}, not ${describeType(node)}.`, node);
    }
    default:
      return new Misfit(`${subject} must not be empty.`, node);
  }
}

function choices(given: string, known: string[], lead: string): string {
  return didYouMean(given, known) || ` ${lead} ${formatList(known, 'and')}.`;
}

function toTest(
  draft: TestDefinition,
  node: JsonNode,
  positionAt: (offset: number) => Position,
): HookTest {
  const expectNode = findNodeAtLocation(node, ['expect']) ?? node;
  if (Object.values(draft.expect).every(checksNothing)) {
    const message = `${quote(draft.name)} expects nothing, so it could never fail. Give "expect" a check, such as "outcome": "deny".`;
    throw new Misfit(message, expectNode);
  }
  return {
    ...draft,
    ...eventOf(draft, node),
    payload: draft.payload ?? {},
    end: positionAt(getEnd(node)),
    ...positionAt(node.offset),
    expectAt: positionAt(expectNode.offset),
  };
}

function checksNothing(check: unknown): boolean {
  return (isJsonObject(check) ? Object.keys(check) : (check as string | string[])).length === 0;
}

function eventOf(draft: TestDefinition, node: JsonNode): Pick<HookTest, 'system' | 'event'> {
  const systems: HookSystem[] = SYSTEMS.filter(({ id }) => id === (draft.system ?? id));
  if (systems.length === 0) {
    const help = choices(
      draft.system ?? '',
      SYSTEMS.map(({ id }) => id),
      'The systems are',
    );
    const message = `There is no hook system ${quote(draft.system ?? '')}.${help}`;
    throw new Misfit(message, findNodeAtLocation(node, ['system']));
  }
  try {
    const { system, event } = findEvent(draft.event, systems);
    return { system: system.id, event: event.name };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Misfit(error.message, findNodeAtLocation(node, ['event']));
  }
}
