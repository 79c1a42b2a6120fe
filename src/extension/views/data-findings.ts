// A policy or a project file has no row in the Hooks view, so its findings go on their hooks' rows.
import { basename } from 'node:path';
import { getHooks, type CheckedSet, type FileReport } from '../../engine/index';

export function moveDataFindings({ set, dataFiles }: CheckedSet): FileReport[] {
  return dataFiles.flatMap(({ kind, path, readers, report }) =>
    report.findings.flatMap((finding) => {
      const message = `${basename(path)}, line ${finding.line}: ${finding.message}`;
      const hooks =
        kind === 'policy'
          ? [...new Set(readers.map(({ hook }) => hook))]
          : getHooks(set.files).filter(({ name }) => name === finding.hook);
      return hooks.map(({ file, name, span }) => ({
        ...report,
        path: file,
        findings: [{ ...finding, message, hook: name, span }],
      }));
    }),
  );
}
