import { expect, test } from 'vitest';
import { createChangeRows, formatComparableTrace } from '../../../src/extension/diff/rows';
import { on, WORKSPACE_HOOKS as HOOKS } from '../../support/hooks';
import { compare, DENY, onSearch, repository } from '../diff/support';

test('the panel groups the rows, and each trace names the real workspace', async () => {
  const local = on('Stop', 'sh local.sh');
  const box = repository({ [HOOKS]: { guard: onSearch(DENY), local } });
  box.write({ [HOOKS]: { guard: onSearch('true'), local, log: on('SessionStart', 'true') } });
  const diff = await compare(box);
  const rows = createChangeRows(diff);
  const lines = rows.flatMap(({ label, children }) => [
    label,
    ...children.map((row) => `  ${row.label}  ${row.description}`.trimEnd()),
  ]);
  expect(lines).toEqual([
    'Weaker (1)',
    '  deny → pass: search_web semantic versioning  guard',
    'Other changes (1)',
    '  The hook "log" was added',
    'Not compared (1)',
    `  ${HOOKS}  "local" can't run at HEAD, which lacks .agents/local.sh.`,
  ]);
  const { before, after } = rows[0]!.children[0]!.traces!;
  expect(formatComparableTrace(before, diff.context)).toContain(`guard  ok  exit 0 · ${HOOKS}`);
  expect(formatComparableTrace(after, diff.context)).toMatch(/^PreToolUse search_web → pass/);
});
