// A load error is a reason for goldengoose to drop a whole file. This finds those in the file's
// text; decode.ts finds those in its keys and values.
import { describeParseError } from '../../../check/rules/load-errors';
import { createFinding, type Finding, type Fix } from '../../../model/finding';
import type { JsonDocument, ParseError } from '../../../text/json-document';
import { isUnmarkedUtf16, type SourceFile } from '../../../text/source-file';
import { START, type Span } from '../../../text/span';

export type LoadRuleName =
  'team-syntax' | 'team-version' | 'team-unknown-key' | 'team-shape' | 'team-name' | 'team-timeout';

export type LoadErrorDetails = Pick<Finding, 'message' | 'suggestion'> &
  Partial<Pick<Finding, 'hook' | 'fixes'>> & { isDocumented?: boolean };

/** Breaking a rule that goldengoose documents is an error. Breaking an inferred one is a warning. */
export function createLoadError(
  file: { text: string },
  rule: LoadRuleName,
  span: Span,
  { isDocumented, ...details }: LoadErrorDetails,
): Finding {
  const severity = isDocumented ? 'error' : 'warning';
  return createFinding(file, rule, { ...details, severity, effect: 'file-dropped', span });
}

export function isInferred(loadError: Finding): boolean {
  return loadError.severity !== 'error';
}

/** Why the text is not strict JSON in UTF-8. */
export function findTextErrors(
  path: string,
  source: SourceFile,
  document: JsonDocument,
): Finding[] {
  if (isUnmarkedUtf16(source)) {
    const details = { message: 'The file is saved as UTF-16.', suggestion: 'Save it as UTF-8.' };
    return [createLoadError(source, 'team-syntax', START, details)];
  }
  // Most syntax errors after the first are caused by it.
  const syntaxError = document.errors.find(({ kind }) => kind === 'syntax');
  const parseErrors = syntaxError ? [syntaxError] : document.errors;
  return [
    ...checkEncoding(path, source),
    ...parseErrors.map((error) => toLoadError(source, error)),
  ];
}

function checkEncoding(path: string, source: SourceFile): Finding[] {
  const { hasBom, isUtf8 } = source;
  if (isUtf8 && !hasBom) return [];
  const title = 'Save it as UTF-8 without a byte order mark';
  const fix: Fix = { title, isSafe: hasBom, edits: [], actions: [{ kind: 'save-as-utf8', path }] };
  const message = hasBom
    ? 'The file starts with a byte order mark (BOM).'
    : 'The file is not saved as UTF-8.';
  return [
    createLoadError(source, 'team-syntax', START, {
      message,
      suggestion: `${title}.`,
      fixes: [fix],
    }),
  ];
}

function toLoadError(source: SourceFile, error: ParseError): Finding {
  const { kind, span } = error;
  const { problem, suggestion } = describeParseError(error);
  const removal = {
    title: 'Remove it',
    isSafe: kind === 'trailing-comma',
    edits: [{ ...span, content: '' }],
  };
  return createLoadError(source, 'team-syntax', span, {
    message: `${problem}.`,
    suggestion,
    isDocumented: kind === 'syntax',
    fixes: kind === 'syntax' ? [] : [removal],
  });
}
