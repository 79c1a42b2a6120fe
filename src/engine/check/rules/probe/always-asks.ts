import type { ProbeRule } from '../../../model/probe';

export const alwaysAsks: ProbeRule = {
  name: 'always-asks',
  doc: 'Warning. It asks you to confirm every sample, with no reason or for all tools.',
  check({ ref, runs }) {
    const [first] = runs;
    const asks = runs.every(
      ({ trace }) => trace.outcome === 'ask' || trace.outcome === 'force_ask',
    );
    if (!first || !asks) return null;
    // A guard that asks about specific tools, and gives a reason, is working as intended.
    const matchesAllTools = ['', '*', '.*'].includes(ref.handler.matcher ?? '');
    if (first.trace.reason && !matchesAllTools) return null;
    const explanations = (first.step?.notes ?? [])
      .filter(({ level }) => level === 'info')
      .map(({ text }) => text);
    const problem = `This hook replied "${first.trace.outcome}" to every sample.`;
    return { level: 'warning', text: [problem, ...explanations].join(' ') };
  },
};
