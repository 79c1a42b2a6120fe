// Follows a replay's handlers as they run, and keeps the end of what each has printed.
import {
  escapeControlCharacters,
  formatDuration,
  type Context,
  type ReplayOptions,
  type Step,
} from '../../engine/index';
import type { RunningStep } from '../../webview/replay/protocol';
import { createExcerpt, createLinker } from './linked-text';

const KEPT_LENGTH = 8000;
/** A run that ends sooner than this never shows its progress, so the page doesn't flash. */
const REDRAW_MS = 300;

interface Progress {
  startedAt: number;
  endedAt: number | null;
  timeoutMs: number | null;
  stdout: string;
  stderr: string;
}

export class RunProgress {
  private readonly steps = new Map<Step, Progress>();
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  /** What the replay must be given. */
  readonly options: ReplayOptions = {
    keepsScratchFiles: true,
    onStepStart: (step, timeoutMs) => {
      const startedAt = performance.now();
      this.steps.set(step, { startedAt, endedAt: null, timeoutMs, stdout: '', stderr: '' });
      this.scheduleRedraw();
    },
    onStepOutput: (step, stream, text) => {
      const progress = this.steps.get(step);
      if (!progress || text === '') return;
      const all = progress[stream] + text;
      progress[stream] = all.length > KEPT_LENGTH ? `…${all.slice(-KEPT_LENGTH)}` : all;
      this.scheduleRedraw();
    },
    onStepEnd: (step) => {
      const progress = this.steps.get(step);
      if (progress) progress.endedAt = performance.now();
      this.scheduleRedraw();
    },
  };

  constructor(
    private readonly context: Context,
    private readonly redraw: (steps: RunningStep[]) => void,
  ) {}

  /** Returns how far each handler had come. */
  stop(): RunningStep[] {
    this.isStopped = true;
    clearTimeout(this.timer);
    return this.createView();
  }

  private createView(): RunningStep[] {
    return [...this.steps].map(([step, progress]) => {
      const { startedAt, endedAt, timeoutMs } = progress;
      const link = createLinker(step, this.context);
      return {
        hook: escapeControlCharacters(step.hook),
        state: endedAt !== null ? 'finished' : this.isStopped ? 'cancelled' : 'running',
        elapsedMs: (endedAt ?? performance.now()) - startedAt,
        timeout: timeoutMs === null ? null : { ms: timeoutMs, text: formatDuration(timeoutMs) },
        excerpts: (['stdout', 'stderr'] as const)
          .filter((title) => progress[title] !== '')
          .map((title) => createExcerpt({ title, text: progress[title] }, link)),
      };
    });
  }

  private scheduleRedraw(): void {
    if (this.isStopped) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.redraw(this.createView());
    }, REDRAW_MS);
  }
}

/** For the text view: what the handlers of a cancelled run had printed. */
export function formatProgress(status: string, steps: readonly RunningStep[]): string {
  const lines = steps.flatMap(({ hook, state, elapsedMs, excerpts }, index) => [
    '',
    `  ${index + 1}. ${hook}  ${state} after ${formatDuration(elapsedMs)}`,
    ...excerpts.map(
      ({ title, text }) => `     ${title}   ${text.replaceAll('\n', `\n${' '.repeat(14)}`)}`,
    ),
  ]);
  return [status, ...lines].join('\n');
}

/** For the status bar or a notification. */
export function describeProgress(
  { hook }: Step,
  startedAt: number,
  timeoutMs: number | null,
): string {
  const limit = timeoutMs === null ? '' : ` of ${formatDuration(timeoutMs)}`;
  return `${hook}, ${Math.round((performance.now() - startedAt) / 1000)} s${limit}`;
}
