// Writes the test that goes with a new rule, and finds the tests that the rule contradicts.
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation } from 'jsonc-parser';
import type { Action } from '../../../../../runtime/guard/model';
import { getTestPath } from '../../../../manage/hook-tests';
import type { Context } from '../../../../model/context';
import type { HookSet } from '../../../../model/hook';
import type { Outcome, Trace } from '../../../../model/trace';
import type { FileOperation } from '../../../../model/workspace-edit';
import { toTableLine } from '../../../../testing/command-table';
import { listTestFiles, loadTestFile } from '../../../../testing/files';
import type { HookTest, TestDefinition } from '../../../../testing/model';
import { createTestEvent, getToolName } from '../../../../testing/payload';
import { getTestContext } from '../../../../testing/run';
import { addTests, createTestFileUpdate, createTestFromTrace } from '../../../../testing/save';
import { formatCount, formatNames, quote } from '../../../../text/format';
import { getItems, parseJsonDocument, type JsonNode } from '../../../../text/json-document';
import { replaceValue } from '../../../../text/json-edits';
import { formatPath } from '../../../../text/paths';
import { applyTextEdits } from '../../../../text/span';
import { SYSTEM_ID } from '../../model';
import { GUARD_EVENT } from '../handler';
import type { PolicyDraft } from './draft';
import { findGuards, readCall } from './offers';

export interface PolicyChange {
  before: PolicyDraft;
  after: PolicyDraft;
}

interface TestPlan {
  operations: FileOperation[];
  warnings: string[];
}

interface FoundTest {
  path: string;
  test: HookTest;
  /** Among its file's `tests`. */
  index: number;
  actions: Action[];
  /** The guards' verdict before and after the change. */
  verdicts: [Outcome, Outcome];
}

/** `changes` has every guard that the call is sent to, and `owner` is the one that gets the test. */
export async function planTests(
  trace: Trace,
  outcome: Outcome,
  { owner, changes }: { owner: PolicyDraft; changes: readonly PolicyChange[] },
  set: HookSet,
): Promise<TestPlan> {
  const { file, hook } = owner.guard.ref;
  const path = getTestPath(hook.name, file, set.context);
  const context =
    file.root === null ? set.context : getTestContext({ root: file.root }, set.context);
  const test: TestDefinition = {
    ...(await createTestFromTrace({ ...trace, outcome }, { ...set, context })),
    expect: { outcome, [outcome === 'pass' ? 'succeeded' : 'ran']: [hook.name] },
  };
  const sent = createTestEvent(
    { system: SYSTEM_ID, event: GUARD_EVENT, payload: test.payload ?? {} },
    context,
  );
  const actions = readCall(sent.payload, context);
  // A project's tests run without the user's global hooks.
  const inPlay = changes.filter(
    ({ before }) => file.root === null || before.guard.ref.file.root !== null,
  );
  const existing = await findGuardTests(dirname(path), inPlay, { ...set, context });
  const isSame = (it: FoundTest): boolean =>
    it.test.before.length === 0 && isDeepStrictEqual(it.actions, actions);
  const outdated = existing.filter((it) => isSame(it) && !expects(it.test, outcome));
  const broken = existing.filter(
    (it) => !isSame(it) && expects(it.test, it.verdicts[0]) && !expects(it.test, it.verdicts[1]),
  );
  const operations = [...new Set(outdated.map((it) => it.path))].map((each) =>
    createTestFileUpdate(each, (text) =>
      outdated
        .filter((it) => it.path === each)
        .reduce((done, it) => replaceTest(done, it, test), text),
    ),
  );
  if (!existing.some(isSame)) {
    const added = toTableLine(test, context) ?? test;
    operations.push(createTestFileUpdate(path, (text) => addTests(text, [added])));
  }
  return { operations, warnings: describeConflicts(outdated, broken, set.context) };
}

async function findGuardTests(
  folder: string,
  changes: readonly PolicyChange[],
  set: HookSet,
): Promise<FoundTest[]> {
  const { context } = set;
  const files = await Promise.all(listTestFiles(folder).map((path) => loadTestFile(path, context)));
  return files.flatMap(({ path, tests }) => {
    const listed = tests.filter(({ isTableLine }) => !isTableLine);
    return tests
      .filter(({ system, event }) => system === SYSTEM_ID && event === GUARD_EVENT)
      .map((test): FoundTest => {
        const event = createTestEvent(test, context);
        const actions = readCall(event.payload, context);
        const policies = findGuards(set, getToolName(event)).map(({ policy }) => policy);
        const judge = (side: keyof PolicyChange): Outcome => {
          const decisions = changes
            .filter(({ before }) => policies.includes(before.guard.policy))
            .map((change) => change[side].decide(actions)?.decision);
          return decisions.includes('deny')
            ? 'deny'
            : decisions.includes('ask')
              ? 'force_ask'
              : 'pass';
        };
        return {
          path,
          test,
          index: listed.indexOf(test),
          actions,
          verdicts: [judge('before'), judge('after')],
        };
      });
  });
}

function expects({ expect }: HookTest, outcome: Outcome): boolean {
  if (expect.outcome !== undefined) return [expect.outcome].flat().includes(outcome);
  // Only a refusal has a reason.
  return !expect.reasonContains || outcome !== 'pass';
}

/** A test's name and reason are about its old outcome, so all of it goes. */
function replaceTest(
  text: string,
  { test, index }: FoundTest,
  replacement: TestDefinition,
): string {
  const outcome = replacement.expect.outcome as Outcome;
  if (test.isTableLine) return addTests(text, [{ command: test.name, outcome }]);
  const root = parseJsonDocument(text).root as JsonNode;
  const node = getItems(findNodeAtLocation(root, ['tests']) ?? null)[index];
  return node ? applyTextEdits(text, [replaceValue(text, node, replacement)]) : text;
}

function describeConflicts(
  outdated: readonly FoundTest[],
  broken: readonly FoundTest[],
  context: Context,
): string[] {
  const warnings = outdated
    // A name that Hookbench made up says no more than the test's outcome and its call.
    .filter(({ test }) => !test.isTableLine && !test.name.startsWith(`${test.expect.outcome}: `))
    .map(
      ({ path, test }) =>
        `The test ${quote(test.name)} in ${formatPath(path, context)} expects another verdict for this call, and will be replaced.`,
    );
  if (broken.length === 0) return warnings;
  const names = formatNames(broken.map(({ test }) => test.name));
  return [
    ...warnings,
    `The rule also covers ${formatCount(broken.length, 'test')} of other calls, which will fail: ${names}.`,
  ];
}
