import { expect, test } from 'vitest';
import { checkFixture } from './support/check-fixture';
import { getHookFileCases } from './support/hook-file-cases';
import { answerEach, findLoadDifferences } from './support/our-answers';
import { parseHookFiles } from './support/parse-hook-files';
import { installProgram } from './support/programs';

test("a hooks file loads exactly when Google's parser loads it", async () => {
  const program = await installProgram('antigravity');
  const cases = getHookFileCases();
  const errors = await parseHookFiles(program, [...cases.values()]);
  // Of several errors, the parser reports one at random, so only the verdict is saved.
  const loads = answerEach([...cases.keys()], (_, index) => errors[index] === null);
  checkFixture('parser', program, 'Whether a `hooks.json` loads', loads);
  expect(await findLoadDifferences(cases, loads)).toEqual([]);
});
