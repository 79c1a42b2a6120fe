import {
  diffHooks,
  formatOrigin,
  formatTransition,
  formatUnchecked,
  summarizeDiff,
  type Context,
} from '../../../src/engine/index';
import type { DiffOptions } from '../../../src/engine/testing/diff/model';
import { commitAll } from '../../support/git';
import { on, prints } from '../../support/hooks';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';

export const DENY = prints({ decision: 'deny' });
export const SCRIPT = '.agents/guard.sh';

/** Only one event has this tool, which keeps a test quick. */
export const onSearch = (command: string, more = {}) =>
  on('PreToolUse', command, { matcher: 'search_web', ...more });

export const SEARCH = 'search_web semantic versioning';
export const WEAKER_SEARCH = `weaker  deny → pass  ${SEARCH}  guard`;

/** A workspace whose files are committed. */
export function repository(files: Files) {
  const box = sandbox(files);
  commitAll(box.workspace);
  return box;
}

export async function compare(box: Sandbox, options: DiffOptions = {}, given?: Partial<Context>) {
  const diff = await diffHooks(box.context(given), { jobs: 2, ...options });
  return {
    ...diff,
    rows: diff.changes.map((it) =>
      [it.direction, formatTransition(it), it.summary, formatOrigin(it)].filter(Boolean).join('  '),
    ),
    gaps: diff.unchecked.map((it) => formatUnchecked(it, diff.context, it.level)),
    summary: summarizeDiff(diff).text,
  };
}
