import type { Fix } from '../../../model/finding';
import type { JsonDocument, ParseError } from '../../../text/json-document';
import { isUnmarkedUtf16, type SourceFile } from '../../../text/source-file';
import { START } from '../../../text/span';
import type { Rejection } from '../model';

/** Why the text is not strict JSON. Only the first syntax error counts; the rest may be its echoes. */
export function textRejections(
  path: string,
  source: SourceFile,
  document: JsonDocument,
): Rejection[] {
  if (isUnmarkedUtf16(source)) {
    const reason = 'it is saved as UTF-16';
    const cure = 'Save it as UTF-8.';
    return [
      { rule: 'team-syntax', reason, cure, isInferred: true, span: START, hook: null, fixes: [] },
    ];
  }
  const broken = document.errors.find(({ kind }) => kind === 'syntax');
  const faults = broken ? [broken] : document.errors;
  return [...encodingRejections(path, source), ...faults.map(syntaxRejection)];
}

function encodingRejections(path: string, { hasBom, isUtf8 }: SourceFile): Rejection[] {
  if (isUtf8 && !hasBom) return [];
  const title = 'Save it as UTF-8 without a byte order mark';
  const fix: Fix = { title, isSafe: hasBom, edits: [], actions: [{ kind: 'save-as-utf8', path }] };
  const reason = hasBom ? 'it starts with a byte order mark' : 'it is not saved as UTF-8';
  return [
    {
      rule: 'team-syntax',
      reason,
      cure: `${title}.`,
      isInferred: true,
      span: START,
      hook: null,
      fixes: [fix],
    },
  ];
}

function syntaxRejection({ kind, description, span }: ParseError): Rejection {
  const isBroken = kind === 'syntax';
  const removal = {
    title: 'Remove it',
    isSafe: kind === 'trailing-comma',
    edits: [{ ...span, content: '' }],
  };
  return {
    rule: 'team-syntax',
    reason: `it is not ${isBroken ? 'valid' : 'strict'} JSON, with ${description}`,
    cure: isBroken ? 'Mend the JSON here.' : 'Remove it.',
    isInferred: !isBroken,
    span,
    hook: null,
    fixes: isBroken ? [] : [removal],
  };
}
