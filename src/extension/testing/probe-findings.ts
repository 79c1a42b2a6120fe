// Sums up a probe, and keeps its findings attached to their handlers while the hook file is edited.
import {
  createIgnoreTest,
  createPositionFinder,
  formatCount,
  formatUnchecked,
  getHandlers,
  getUnprobed,
  isFullyCovered,
  readHandlerFiles,
  tryStat,
  type FileReport,
  type Finding,
  type HandlerRef,
  type HookSet,
  type ProbeReport,
  type Span,
} from '../../engine/index';

export interface TrackedFinding {
  finding: Finding;
  /** What the finding depends on. While any of it differs, the finding is not shown. */
  handler: string;
  agyVersion: string | null;
  scripts: { path: string; changedAt: number | undefined }[];
}

interface ProbeSummary {
  message: string;
  /** Whether it found nothing, and left out no hook. */
  isClean: boolean;
  /** What it didn't cover. */
  details: string[];
}

export function summarizeProbe(reports: readonly ProbeReport[], set: HookSet): ProbeSummary {
  const unchecked = getUnprobed(set, reports);
  const probed = reports.reduce((sum, report) => sum + report.probed, 0);
  const found = reports.flatMap(({ findings }) => findings).length;
  const isCovered = isFullyCovered(unchecked);
  const count = found > 0 ? formatCount(found, 'problem') : 'no problems';
  const result = found === 0 && !isCovered ? ', but not every hook was covered' : `: ${count}`;
  return {
    message: `Probed ${formatCount(probed, 'handler')}${result}`,
    isClean: found === 0 && isCovered,
    details: unchecked.map((item) => formatUnchecked(item, set.context, 'Not probed')),
  };
}

export function trackFindings(reports: readonly FileReport[], set: HookSet): TrackedFinding[] {
  return reports.flatMap(({ path, findings }) => {
    const handlers = getHandlers(set.files.filter((file) => file.path === path));
    return findings.flatMap((finding) => {
      const ref = handlers.find(
        (each) => each.hook.name === finding.hook && getSpan(each).offset === finding.span.offset,
      );
      if (!ref) return [];
      const scripts = [...readHandlerFiles(ref, set.context).keys()].map((script) => ({
        path: script,
        changedAt: tryStat(script)?.ctimeMs,
      }));
      return { finding, handler: getFingerprint(ref), agyVersion: set.context.agyVersion, scripts };
    });
  });
}

/** For each file, the findings that still hold, at the place where their handler now is. */
export function locateFindings(tracked: readonly TrackedFinding[], set: HookSet): FileReport[] {
  const valid = tracked.filter(
    ({ agyVersion, scripts }) =>
      agyVersion === set.context.agyVersion &&
      scripts.every(({ path, changedAt }) => tryStat(path)?.ctimeMs === changedAt),
  );
  return set.files.map((file) => {
    const findPosition = createPositionFinder(file.text);
    // A file is often dropped for a moment while another of its hooks is being edited.
    const handlers = getHandlers([file]).filter(
      ({ hook }) => hook.state === 'active' || hook.state === 'dropped',
    );
    const spans = new Map(handlers.map((ref) => [getFingerprint(ref), getSpan(ref)]));
    const isIgnored = createIgnoreTest(file, set.context);
    const findings = valid.flatMap(({ finding, handler }) => {
      const span = spans.get(handler);
      return span && !isIgnored(finding) ? { ...finding, span, ...findPosition(span.offset) } : [];
    });
    return { path: file.path, system: file.system, loads: file.loads, findings };
  });
}

function getSpan({ handler }: HandlerRef): Span {
  return handler.commandSpan ?? handler.span;
}

function getFingerprint({ file, hook, handler }: HandlerRef): string {
  const { event, matcher, command, timeoutMs, commandSpan } = handler;
  // A hook that is written as code can depend on any part of its file.
  const code = commandSpan === null ? file.text : null;
  return JSON.stringify([file.path, hook.name, event, matcher, command, timeoutMs, code]);
}
