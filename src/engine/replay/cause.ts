// Says in one line why a handler failed, or denied a call without meaning to.
import { dirname } from 'node:path';
import type { Context } from '../model/context';
import { findNote, type Step, type Trace } from '../model/trace';
import { formatDuration } from '../text/format';
import { toOneLine } from './event-summary';
import { findLocations, type SourceLocation } from './locations';

export interface Cause {
  /** The index of the handler's step. */
  step: number;
  text: string;
  location: SourceLocation | null;
}

/** An error is at the end of the output, or for Node just before its stack. */
const TAIL_LENGTH = 20_000;
const LIBRARY =
  /[\\/](node_modules|(site|dist)-packages|lib[\\/]python3[\d.]*|Python\d+[\\/]Lib)[\\/]/;
const NODE_FOOTER = /^(Node\.js v\d|\(Use `node )/;

/** A cause for each handler that went wrong, the one that decided first. */
export function getCauses({ steps, outcome }: Trace, context: Context): Cause[] {
  const isDeciding = ({ step }: Cause): number => Number(steps[step]?.outcome === outcome);
  return steps
    .flatMap((step, index) => {
      const cause = explainStep(step, context);
      return cause ? [{ step: index, ...cause }] : [];
    })
    .sort((a, b) => isDeciding(b) - isDeciding(a));
}

/** The reason that a hook gave. Null if the reason is only the agent's wording of a failure. */
export function getStatedReason({ outcome, reason, steps }: Trace): string | null {
  const hasFailed = steps.some(({ status }) => status !== 'ok' && status !== 'skipped');
  return outcome === 'blocked' && hasFailed ? null : reason;
}

/** What the model is sent, with a mention in place of a copy of several lines of stderr. */
export function getShortModelMessages({ modelMessages, stderr }: Step): string[] {
  const output = stderr?.trim() ?? '';
  if (!output.includes('\n')) return modelMessages;
  return modelMessages.map((message) => message.replace(output, '‹the stderr above›'));
}

/** Where a relative path in a handler's output may start. */
export function getOutputFolders(step: Step | undefined, { workspaces }: Context): string[] {
  // With several workspaces, a path is shown with its workspace's name first.
  const parents = workspaces.length > 1 ? workspaces.map((folder) => dirname(folder)) : [];
  return [...(step ? [step.folder ?? dirname(step.file)] : []), ...workspaces, ...parents];
}

function explainStep(step: Step, context: Context): Omit<Cause, 'step'> | null {
  const { status, stdout, notes, launch, durationMs } = step;
  const say = (text: string): Omit<Cause, 'step'> => ({ text, location: null });
  const printed = `printed ${toOneLine(stdout ?? '')}`;
  const error = notes.find(({ level }) => level === 'error')?.text ?? 'failed';
  switch (status) {
    case 'skipped':
      return null;
    case 'ok':
      return findNote<string>(notes, 'denies-by-default') ? say(`${printed}, which denies`) : null;
    case 'timeout':
      return say(`no answer in ${formatDuration(launch?.timeoutMs ?? durationMs ?? 0)}`);
    case 'bad-reply':
      return say(launch ? `${printed}, which is not a valid reply` : toOneLine(error));
    case 'failed':
      return findError(step, context) ?? say(toOneLine(error));
  }
}

function findError(step: Step, context: Context): Omit<Cause, 'step'> | null {
  const raised = step.details.find(({ title }) => title === 'raised')?.text;
  // What a process printed says nothing about why it was killed.
  if (raised === undefined && step.exitCode === null) return null;
  const lines = (raised ?? step.stderr ?? '')
    .slice(-TAIL_LENGTH)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !NODE_FOOTER.test(line));
  const locate = (candidates: string[]): ReturnType<typeof findLocations> =>
    findLocations(candidates.join('\n'), getOutputFolders(step, context), context.home).filter(
      ({ path }) => !LIBRARY.test(path),
    );

  // Python prints its frames, innermost last, and then the exception.
  const isPythonFrame = (line: string): boolean => /^ {2}File ".*", line \d+/.test(line);
  const lastFrame = lines.findLastIndex(isPythonFrame);
  const exception = lines.slice(lastFrame + 1).find((line) => /^\S/.test(line));
  if (lastFrame >= 0 && exception) {
    const location = locate(lines.filter(isPythonFrame)).at(-1) ?? null;
    return { text: toOneLine(exception), location };
  }

  // Node prints the line that threw, the error, and then its frames, innermost first.
  const firstFrame = lines.findIndex((line) => /^ {4}at /.test(line));
  const header = lines
    .slice(0, Math.max(0, firstFrame))
    .findLastIndex((line) => /^[\w$]*(Error|Exception)\b/.test(line));
  if (header >= 0) {
    const location = locate(lines.slice(firstFrame))[0] ?? locate(lines.slice(0, header)).at(-1);
    return { text: toOneLine(lines[header] ?? ''), location: location ?? null };
  }

  // A shell starts its message with the place.
  const last = lines.at(-1);
  if (last === undefined) return null;
  const [place] = locate([last]);
  if (place && /^(\+* ?)$/.test(last.slice(0, place.span.offset))) {
    const message = last.slice(place.span.offset + place.span.length).replace(/^:/, '');
    if (message.trim()) return { text: toOneLine(message), location: place };
  }
  const thrownAt = lines.findLastIndex((line) => /^\s*\^+$/.test(line));
  const location =
    thrownAt >= 2 ? (locate(lines.slice(thrownAt - 2, thrownAt - 1))[0] ?? null) : null;
  return { text: `exited with status ${step.exitCode}: ${toOneLine(last)}`, location };
}
