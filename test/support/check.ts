import { checkDataTargets, checkFile, findTargets } from '../../src/engine/index';
import type { Sandbox } from './sandbox';

/** What `hookbench check` finds in hook files and data files. `list` has a line for each finding. */
export async function check(box: Sandbox, ...paths: string[]) {
  const context = box.context({ memo: new Map() });
  const targets = await findTargets(paths.map(box.path), context);
  const reports = [
    ...targets.opened.map(({ file, set }) => checkFile(file, set)),
    ...(await checkDataTargets(targets, context)).map(({ report }) => report),
  ];
  const findings = reports.flatMap((report) => report.findings);
  const list = findings.map(({ severity, rule, hook }) =>
    `${severity} ${rule} ${hook ?? ''}`.trim(),
  );
  return { reports, findings, list };
}
