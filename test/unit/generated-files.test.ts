import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateFiles } from '../../scripts/generated-files';

test('every generated file is up to date', async () => {
  const files = await generateFiles();
  expect(files.size).toBeGreaterThan(0);
  for (const [path, text] of files) {
    expect(readFileSync(path, 'utf8'), `${path} is stale: run "npm run generate"`).toBe(text);
  }
}, 180_000);
