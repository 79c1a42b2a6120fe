import { expect, test } from 'vitest';
import { probeHooks } from '../../../src/engine/index';
import {
  locateFindings,
  summarizeProbe,
  trackFindings,
} from '../../../src/extension/testing/probe-findings';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';

const ignoredRules = ['slow'];
const [a, b] = [on('Stop', 'echo one'), on('Stop', 'sh b.sh')];

test.each<[string, Files, string[]]>([
  ['another hook is fixed', { [WORKSPACE_HOOKS]: { a: on('Stop', 'true'), b } }, ['b']],
  ['a hook is added above', { [WORKSPACE_HOOKS]: { c: on('Stop', 'true'), a, b } }, ['a', 'b']],
  ['a hook is disabled', { [WORKSPACE_HOOKS]: { a, b: { ...b, enabled: false } } }, ['a']],
  ["a script's helper is fixed", { '.agents/lib.sh': 'true' }, ['a']],
])('after %s, only its own finding goes', async (_, edit, hooks) => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { a, b },
    '.agents/b.sh': '. "$(dirname "$0")/lib.sh"',
    '.agents/lib.sh': 'echo two',
  });
  const set = await box.load({ ignoredRules });
  const tracked = trackFindings(await probeHooks(set), set);
  box.write(edit);
  const findings = locateFindings(tracked, await box.load()).flatMap(({ findings }) => findings);
  expect(findings.map(({ message }) => message.slice(0, 4))).toEqual(
    hooks.map((name) => `"${name}":`),
  );
  for (const { line, hook } of findings) {
    const text = box.read(WORKSPACE_HOOKS).split('\n')[line - 1];
    expect(text).toContain(hook === 'a' ? 'echo one' : 'sh b.sh');
  }
});

test("a probe isn't clean while a hook file is dropped", async () => {
  const box = sandbox({ [GLOBAL_HOOKS]: { a: on('Stop', 'true') } });
  const summarize = async () => {
    const set = await box.load({ ignoredRules });
    const reports = await probeHooks(set);
    return summarizeProbe(
      reports.filter(({ loads }) => loads),
      set,
    );
  };
  expect(await summarize()).toMatchObject({
    isClean: true,
    message: 'Probed 1 handler: no problems',
  });
  box.write({ [WORKSPACE_HOOKS]: '{,}' });
  expect(await summarize()).toEqual({
    isClean: false,
    message: 'Probed 1 handler, but not every hook was covered',
    details: [expect.stringMatching(/^Not probed: .agents\/hooks.json\. Antigravity drops it/)],
  });
});
