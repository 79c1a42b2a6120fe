import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { formatFixture, getFixturePath, readFixture, type Fixture } from './fixtures';
import { USES_NEWEST, type InstalledProgram } from './programs';

const UPDATES = process.env.HOOKBENCH_CONFORMANCE_UPDATE === '1';

/**
 * Fails unless the fixture has the answers that the program just gave. In update mode it saves
 * them, so call it before comparing them with Hookbench's.
 */
export function checkFixture<Answer>(
  name: string,
  program: InstalledProgram,
  compared: string,
  answers: Record<string, Answer>,
): void {
  const fixture: Fixture<Answer> = {
    version: 1,
    program: program.id,
    programVersion: program.version,
    compared,
    answers,
  };
  if (UPDATES) writeFileSync(getFixturePath(name), formatFixture(fixture));

  const saved = readFixture<Answer>(name);
  // A newer version that gives the same answers is no news.
  if (USES_NEWEST) saved.programVersion = program.version;
  const advice = `${name}.json is stale. Save it again with HOOKBENCH_CONFORMANCE_UPDATE=1`;
  expect.soft(fixture, advice).toEqual(saved);
}
