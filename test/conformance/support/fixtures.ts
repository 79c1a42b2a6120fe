// The real programs' saved answers. The conformance suite holds them to the programs, and the unit
// tests hold Hookbench to them.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ProgramId } from './programs';

export interface Fixture<Answer> {
  /** Of this format. */
  version: 1;
  program: ProgramId;
  programVersion: string;
  /** What was compared, as the manual's table says it. */
  compared: string;
  /** By the name of the case. */
  answers: Record<string, Answer>;
}

const FOLDER = join(__dirname, '../fixtures');

export function getFixturePath(name: string): string {
  return join(FOLDER, `${name}.json`);
}

export function listFixtures(): string[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith('.json'))
    .map((file) => basename(file, '.json'))
    .sort();
}

export function readFixture<Answer>(name: string): Fixture<Answer> {
  return JSON.parse(readFileSync(getFixturePath(name), 'utf8')) as Fixture<Answer>;
}

/** One case to a line, so that a diff shows which answers changed. */
export function formatFixture({ answers, ...head }: Fixture<unknown>): string {
  const formatEntries = (values: object) =>
    Object.entries(values)
      .map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`)
      .join(',\n');
  return `{\n${formatEntries(head)},\n"answers":{\n${formatEntries(answers)}\n}\n}\n`;
}
