import type { Context } from '../../../model/context';
import type { Scope } from '../../../model/hook';
import type { JsonDocument, ParseError } from '../../../text/json-document';
import { isUnmarkedUtf16, type SourceFile } from '../../../text/source-file';
import { BEHAVIOURS } from '../facts/behaviours';
import { appliesTo } from '../facts/fact';
import type { Rejection } from '../model';
import { rejection } from './rejection';

const CURES: Record<ParseError['kind'], string> = {
  comment: 'Remove it: this file is strict JSON.',
  'trailing-comma': 'Remove it: this file is strict JSON.',
  syntax: 'Correct the JSON.',
};

/** What drops a file before the host looks at any key. */
export function textRejections(
  source: SourceFile,
  document: JsonDocument,
  scope: Scope,
  context: Context,
): Rejection[] {
  const isInferred = true;
  const found: Rejection[] = [];
  const hasNuls = isUnmarkedUtf16(source);
  if (source.encoding !== 'UTF-8' || hasNuls) {
    const reason = 'it is saved as UTF-16';
    found.push(rejection('encoding', null, reason, 'Save it as UTF-8.', { isInferred }));
    if (hasNuls) return found;
  }
  const bom = scope === 'plugin' ? BEHAVIOURS.bomDropsPluginFile : BEHAVIOURS.bomDropsFile;
  if (source.hasBom && appliesTo(bom, context)) {
    const reason = `it starts with a byte order mark (BOM), which the host accepts only from ${bom.before}`;
    found.push(rejection('bom', null, reason, 'Save it as UTF-8 without a BOM.'));
  }
  if (/^[ \t\r\n]*$/.test(source.text)) {
    const cure = 'Write {} for a file with no hooks.';
    return [...found, rejection('empty', null, 'it is empty', cure, { isInferred })];
  }
  // After one syntax error, a parser's further complaints are mostly echoes of it.
  const firstError = document.errors.find(({ kind }) => kind === 'syntax');
  const faults = document.errors.filter((fault) => fault.kind !== 'syntax' || fault === firstError);
  return found.concat(
    faults.map(({ kind, description, span }) =>
      rejection(kind, null, `it has ${description}`, CURES[kind], { span }),
    ),
  );
}
