import * as vscode from 'vscode';
import {
  escapeControlCharacters,
  formatFailure,
  hasPassed,
  type Context,
  type JsonValue,
  type TestFile,
  type TestResult,
} from '../../engine/index';
import { pointAt } from './test-catalog';

/** A diff for each check that failed, then the whole story with the payload and the trace. */
export function failureMessages(result: TestResult, context: Context): vscode.TestMessage[] {
  const location = new vscode.Location(
    vscode.Uri.file(result.file.path),
    pointAt(result.test.expectAt),
  );
  const show = (value: JsonValue): string => JSON.stringify(value, null, 2);
  const diffs = result.mismatches.map(({ message, expected, actual }) =>
    Object.assign(
      vscode.TestMessage.diff(escapeControlCharacters(message), show(expected), show(actual)),
      {
        location,
      },
    ),
  );
  return [...(result.trace ? diffs : []), new vscode.TestMessage(formatFailure(result, context))];
}

export function loadErrorMessage(
  path: string,
  error: NonNullable<TestFile['error']>,
): vscode.TestMessage {
  const message = new vscode.TestMessage(escapeControlCharacters(error.message));
  message.location = new vscode.Location(vscode.Uri.file(path), pointAt(error));
  return message;
}

/** For the run's terminal, which needs CRLF. */
export function outputOf(result: TestResult, context: Context): string {
  const name = escapeControlCharacters(result.test.name);
  const text = hasPassed(result)
    ? `✓ ${name}\n${result.warnings.map((doubt) => `  ${escapeControlCharacters(doubt)}\n`).join('')}`
    : `✗ ${name}\n${formatFailure(result, context)}\n\n`;
  return text.replaceAll('\n', '\r\n');
}
