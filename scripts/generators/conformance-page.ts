import { listFixtures, readFixture } from '../../test/conformance/support/fixtures';
import { PROGRAMS } from '../../test/conformance/support/programs';
import { code, fillPage, table } from '../markdown';

export function generate(): Record<string, string> {
  const fixtures = listFixtures().map((name) => readFixture(name));
  const rows = Object.entries(PROGRAMS).flatMap(([id, { name }]) =>
    fixtures
      .filter(({ program }) => program === id)
      .map(({ programVersion, compared, answers }) => [
        code(name),
        programVersion,
        compared,
        Object.keys(answers).length.toLocaleString('en'),
      ]),
  );
  return fillPage('docs/reference/conformance.md', [
    '## What was compared',
    table(['Program', 'Version', 'Compared', 'Cases'], rows),
  ]);
}
