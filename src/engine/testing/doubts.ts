import type { Context } from '../model/context';
import type { Trace } from '../model/trace';
import { getSystem } from '../systems/registry';
import { didYouMean, quote } from '../text/format';
import { NEUTRAL_OUTCOMES, type HookTest } from './model';
import { sampleBeneath, toolIn } from './payload';

/** Why a test that has passed may prove less than its author thinks. */
export function doubtsAbout(test: HookTest, trace: Trace, context: Context): string[] {
  return [strayField(test, trace, context), idleRun(test, trace, context)]
    .filter((doubt) => doubt !== null)
    .concat(unnoticedFailures(trace));
}

/** A call written under another key leaves the sample's call in force. */
function strayField(test: HookTest, trace: Trace, context: Context): string | null {
  const given = { system: test.system, name: test.event, payload: test.payload };
  if (trace.tool === null || toolIn(given, context) !== null) return null;
  const fields = Object.keys(sampleBeneath(given, context));
  const stray = Object.keys(test.payload).find((key) => !fields.includes(key));
  if (stray === undefined) return null;
  return `The hooks got the sample's ${trace.tool} call, since ${quote(stray)} is not a field of this event.${didYouMean(stray, fields)}`;
}

function idleRun({ expect }: HookTest, trace: Trace, context: Context): string | null {
  if (expect.notRan?.length || trace.steps.some(({ status }) => status !== 'skipped')) return null;
  const { tool, system } = trace;
  const tools = getSystem(system)
    .getTools(context)
    .map(({ name }) => name);
  const guess = tool === null || tools.includes(tool) ? '' : didYouMean(tool, tools);
  return `No hook ran${tool === null ? '' : ` for ${quote(tool)}`}.${guess || ' If that is the point, say so with "notRan".'}`;
}

function unnoticedFailures({ outcome, steps }: Trace): string[] {
  if (!NEUTRAL_OUTCOMES.includes(outcome)) return [];
  return steps
    .filter(({ status }) => status !== 'ok' && status !== 'skipped')
    .map(
      ({ hook, status }) =>
        `The status of ${quote(hook)} was "${status}", which changes no outcome here. To catch that, expect "succeeded": [${quote(hook)}].`,
    );
}
