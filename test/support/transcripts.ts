type Args = Record<string, unknown>;

export function transcriptPath(
  id: string,
  file = 'transcript_full.jsonl',
  flavour = 'antigravity-cli',
) {
  return `~/.gemini/${flavour}/brain/${id}/.system_generated/logs/${file}`;
}

const row = (step_index: number, source: string, type: string, more: object) => ({
  step_index,
  source,
  type,
  status: 'DONE',
  created_at: '2026-12-01T10:00:00Z',
  ...more,
});

export const prompt = (index: number, text: string) =>
  row(index, 'USER_EXPLICIT', 'USER_INPUT', {
    content: `<USER_REQUEST>\n${text}\n</USER_REQUEST>\n<ADDITIONAL_METADATA>x</ADDITIONAL_METADATA>`,
  });

/** A string stands for a run_command call. */
export const planner = (index: number, ...calls: (string | { name: string; args: Args })[]) =>
  row(index, 'MODEL', 'PLANNER_RESPONSE', {
    tool_calls: calls.map((call) =>
      typeof call === 'string' ? { name: 'run_command', args: { CommandLine: call } } : call,
    ),
  });

export const result = (index: number, error?: string) =>
  row(index, 'MODEL', 'GENERIC', error ? { status: 'ERROR', error } : { content: 'ok' });

export const DENIED = 'tool call denied by pre-tool hook: too risky';

export const jsonLines = (rows: object[]) =>
  rows.map((each) => `${JSON.stringify(each)}\n`).join('');

/** The rows as the compact file has them: each argument encoded once more, and cut at 2 KB. */
export function toCompactRows(rows: object[]) {
  return rows.map((each) => {
    const { tool_calls: calls } = each as { tool_calls?: { name: string; args: Args }[] };
    let flag = {};
    const encode = (value: unknown) => {
      const text = JSON.stringify(value);
      if (text.length <= 2048) return text;
      flag = { truncated_fields: ['tool_calls'] };
      return `${text.slice(0, 2048)}\n<truncated ${text.length - 2048} bytes>`;
    };
    const tool_calls = calls?.map(({ name, args }) => ({
      name,
      args: Object.fromEntries(Object.entries(args).map(([key, value]) => [key, encode(value)])),
    }));
    return { ...each, tool_calls, ...flag };
  });
}
