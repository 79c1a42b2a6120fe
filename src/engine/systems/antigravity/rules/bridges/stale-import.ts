import { memoize } from '../../../../model/context';
import { formatCount } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { findBridgedHandler } from '../../bridges/bridged-handler';
import {
  findSourceChanges,
  formatImportCommand,
  getOrigins,
  getReimportOffer,
  type SourceChanges,
} from '../../bridges/origin';
import type { FileRule } from '../rule';
import { createImportFix } from './import-fix';
import { createImportExample } from './example';

export const staleImport: FileRule = {
  name: 'stale-import',
  summary: 'Imported hooks whose source has changed since',
  doc: 'The bridge runs each handler as it was when it was [imported](../import.md#change-an-imported-hook). In the editor, **Import again** is the quick fix. A source that is no longer valid JSON is reported too. A change to the rest of the settings is left alone, and so is a source that was deleted.',
  example: createImportExample({ source: { command: 'date' } }),
  *check({ file, context }) {
    if (file.workingDirectory === null) return;
    const imported = file.entries
      .filter(({ enabled }) => enabled)
      .flatMap(({ name, events }) =>
        events
          .flatMap(({ handlers }) => handlers)
          .flatMap((handler) => {
            const bridged = findBridgedHandler(file, handler.command);
            return bridged ? { ...bridged, hook: name, handler } : [];
          }),
      );
    const firstByRecord = new Map(imported.toReversed().map((it) => [it.recordPath, it]));
    for (const [recordPath, first] of firstByRecord) {
      const { record } = first;
      const offer = getReimportOffer({ file, handler: first.handler }, context);
      if (!record || !offer) continue;
      const changes = memoize(context, 'source changes', recordPath, () =>
        findSourceChanges(record, offer.path, context),
      );
      if (!changes) continue;
      if (changes === 'unreadable') {
        yield {
          severity: 'warning',
          effect: 'risk',
          message: `The hooks in ${formatPath(offer.path, context)} can no longer be read. Antigravity still runs them as they were imported.`,
          suggestion: `Fix the JSON, and import again: ${formatImportCommand(offer, context)}`,
          span: first.handler.commandSpan ?? first.handler.span,
          hook: first.hook,
        };
        continue;
      }
      const outdated = new Set(changes.outdated);
      const { hook, handler } =
        imported.find((it) => it.recordPath === recordPath && outdated.has(it.id)) ?? first;
      const [source = offer.path] = getOrigins({ file, handler }, context);
      yield {
        severity: 'warning',
        effect: 'risk',
        message: `${formatPath(source, context)} has changed since it was imported. ${describeChanges(changes)}`,
        suggestion: `Import again: ${formatImportCommand(offer, context)}`,
        span: handler.commandSpan ?? handler.span,
        hook,
        fixes: [createImportFix('Import again', offer)],
      };
    }
  },
};

function describeChanges({ outdated, added }: SourceChanges): string {
  const extra = added - outdated.length;
  const sentences = [
    outdated.length > 0 &&
      `Antigravity still runs the old version of ${formatCount(outdated.length, 'hook')}.`,
    extra > 0 && `${formatCount(extra, "new hook doesn't", "new hooks don't")} run in Antigravity.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'Its hooks still run in their old order.';
}
