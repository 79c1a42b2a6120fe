import { expect } from 'vitest';
import {
  applyEdit,
  applyTextEdits,
  checkFile,
  formatFinding,
  getSourceText,
  openTargets,
  type Context,
} from '../../../src/engine/index';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';

export const SCRIPT = '#!/bin/sh\nexit 0\n';

export function withHooks(hooks: Files[string], files: Files = {}) {
  return sandbox({ [WORKSPACE_HOOKS]: hooks, ...files });
}

export function withCommand(command: string, files: Files = {}) {
  return withHooks({ guard: on('PreToolUse', command) }, files);
}

/** Every finding in the workspace, with the text that it marks. */
export async function findingsIn(box: Sandbox, given: Partial<Context> = {}, paths: string[] = []) {
  const targets = await openTargets(paths.map(box.path), box.context(given));
  return targets.flatMap(({ file, set }) =>
    checkFile(file, set).findings.map((finding) => ({
      ...finding,
      message: formatFinding(finding),
      file,
      marks: getSourceText(finding.span, file.text),
    })),
  );
}

/** Each finding as "severity rule". */
export async function verdicts(box: Sandbox, given: Partial<Context> = {}, paths: string[] = []) {
  return (await findingsIn(box, given, paths)).map(({ severity, rule }) => `${severity} ${rule}`);
}

/** Applies the first fix of the rule's first finding, as a click would. */
export async function clickFix(box: Sandbox, rule: string, given: Partial<Context> = {}) {
  const finding = (await findingsIn(box, given)).find((found) => found.rule === rule);
  const fix = finding?.fixes[0];
  expect(fix, `a fix for ${rule}`).toBeDefined();
  if (fix!.edits.length > 0) {
    box.write({ [WORKSPACE_HOOKS]: applyTextEdits(finding!.file.text, fix!.edits) });
  }
  await applyEdit({ operations: fix!.actions ?? [] });
}
