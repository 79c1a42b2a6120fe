import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { summarizeFailure } from '../../../src/engine/index';
import { listRecipes } from '../../../src/engine/systems/antigravity/index';
import { sandbox } from '../../support/sandbox';
import { hasFailingTest, runTestFile } from '../testing/support';
import { add } from './support';

test.each(listRecipes())('an emptied script fails the tests of $name', async ({ name, runs }) => {
  const box = sandbox();
  const { script } = await add(box, name, runs ? 'true' : undefined);
  writeFileSync(script, '');
  expect(await hasFailingTest(box)).toBe(true);
});

test.each(['lint-after-edit', 'verify-before-stop'])(
  "the tests of %s never run the project's own command",
  async (name) => {
    const box = sandbox();
    await add(box, name, 'touch ran');
    const results = await runTestFile(box, {}, `.agents/hook-tests/${name}.json`);
    expect(results.map(summarizeFailure).join('')).toBe('');
    expect(() => box.read('ran')).toThrow('ENOENT');
  },
);
