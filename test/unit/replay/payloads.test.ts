import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isNote, LIMITS, readPayloads, type PayloadInput } from '../../../src/engine/index';

const call = (command: string) => ({
  conversationId: 'c',
  toolCall: { name: 'run_command', args: { CommandLine: command, list: [{ a: 1 }, { b: [] }] } },
  stepIdx: 1,
});
const [a, b, c] = [call('echo "}{" \\'), call('é 😀 {'), call('<meta charset="koi8-r">')];
const compact = (value: unknown) => JSON.stringify(value);
const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const invocation = { conversationId: 'c', invocationNum: 0 };

async function read(source: PayloadInput | string, event?: string) {
  const result = { payloads: [] as unknown[], events: [] as string[], notes: [] as string[] };
  const from = typeof source === 'string' ? { text: source } : source;
  const named = event ? { system: 'antigravity', name: event } : undefined;
  for await (const record of readPayloads(from, { event: named, envelopeSystem: 'antigravity' })) {
    if (isNote(record)) result.notes.push(record.text);
    else {
      result.payloads.push(record.payload);
      result.events.push(record.candidates.map(({ name }) => name).join('|'));
    }
  }
  return result;
}
const bytes = (...chunks: Uint8Array[]) => ({ bytes: Readable.from(chunks) });

describe.each([
  ['an array', pretty([a, b, c])],
  ['JSON Lines with blank lines', `\n${[a, b, c].map(compact).join('\n\n')}\n`],
  ['pretty objects run together', [a, b, c].map(pretty).join('')],
  ['compact objects run together', [a, b, c].map(compact).join('')],
  ['envelopes', [a, b, c].map((payload) => compact({ event: 'PreToolUse', payload })).join('\n')],
])('%s', (_, text) => {
  test.each([
    ['UTF-8', Buffer.from(text)],
    ['CRLF and a BOM', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('in %s, one byte at a time', async (_, saved) => {
    const source = bytes(...Array.from(saved, (byte) => Buffer.of(byte)));
    expect(await read(source)).toMatchObject({ payloads: [a, b, c], notes: [] });
  });
});

describe('damage', () => {
  test.each([
    ['JSON Lines', compact, '\n'],
    ['compact objects run together', compact, ''],
    ['pretty objects run together', pretty, ''],
    ['pretty objects on their own lines', pretty, '\r\n'],
  ])('a record cut anywhere in %s costs only itself', async (_, format, gap) => {
    for (const whole of [format(a), format(b)]) {
      for (let length = 1; length < whole.length; length++) {
        const cut = whole.slice(0, length);
        for (const after of [[], [c], [c, a]]) {
          const { payloads, notes } = await read([format(a), cut, ...after.map(format)].join(gap));
          expect(payloads, cut).toEqual([a, ...after]);
          expect(notes, cut).toHaveLength(1);
        }
      }
    }
  });

  test('notes give the line', async () => {
    const lines = [compact(a), '--- 12:00 {ok} ---', compact(b), '{"a":1,}', '{"b":"', compact(c)];
    expect(await read(lines.join('\n'))).toMatchObject({
      payloads: [a, b, c],
      notes: [
        'Line 2 was skipped: it has text that is not a JSON object.',
        'Line 4 was skipped: the record is not valid JSON.',
        'Line 5 was skipped: the record is cut off, or is not valid JSON.',
      ],
    });
  });

  test.each([
    ['200 deep', `{"a":${'['.repeat(200)}${']'.repeat(200)}}`],
    ['200 deep', `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`],
    ['200 deep', '['.repeat(50_000) + ']'.repeat(50_000)],
    ['16 MB', compact(call('é'.repeat(LIMITS.payloadBytes / 2)))],
  ])('a record past the limit of %s is refused alone (%#)', async (limit, record) => {
    const { payloads, notes } = await read([compact(a), record, compact(b)].join('\n'));
    expect(payloads).toEqual([a, b]);
    expect(notes).toEqual([expect.stringMatching(`^Line 2 .*${limit}, which is Hookbench's`)]);
  });

  test('a record at the limit of nesting is read', async () => {
    const { notes } = await read(`{"a":${'['.repeat(199)}${']'.repeat(199)}}`);
    expect(notes).toEqual([]);
  });
});

describe('the event', () => {
  test('is left open where the shape fits two', async () => {
    expect((await read(compact(invocation))).events).toEqual(['PreInvocation|PostInvocation']);
  });

  test('is named in any letter case', async () => {
    const log = ['PREINVOCATION', 'postInvocation '].map((hookEventName) => ({ hookEventName }));
    expect((await read(compact(log))).events).toEqual(['PreInvocation', 'PostInvocation']);
  });

  test("comes from the payload's own name, else the envelope, else the shape", async () => {
    const log = [
      { event: 'postinvocation', payload: invocation },
      { event: 'Stop', payload: { ...invocation, hookEventName: 'PreInvocation' } },
      { event: 'Stop', payload: { conversationId: 'c' } },
      { event: 'my-logger', payload: a },
    ];
    const { events } = await read(compact(log));
    expect(events).toEqual(['PostInvocation', 'PreInvocation', 'Stop', 'PreToolUse']);
  });

  test.each([
    [{}, ['antigravity', 'sdk']],
    [{ envelopeSystem: 'antigravity' }, ['antigravity']],
    [{ envelopeSystem: 'antigravity', system: 'sdk' }, ['sdk']],
  ])('in an envelope, gets a system only from the caller: %j', async (options, expected) => {
    const systems: string[] = [];
    const text = compact({ event: 'stop', payload: {} });
    for await (const record of readPayloads({ text }, options)) {
      if (!isNote(record)) systems.push(...record.candidates.map(({ system }) => system));
    }
    expect(systems).toEqual(expected);
  });

  test('can be named for a single payload, whatever its shape', async () => {
    expect((await read(compact(a), 'PostToolUse')).events).toEqual(['PostToolUse']);
    expect((await read('{}', 'Stop')).events).toEqual(['Stop']);
  });

  test('in a log, is chosen by the name only where it is ambiguous', async () => {
    const { events } = await read(compact([a, invocation, {}]), 'PostInvocation');
    expect(events).toEqual(['PreToolUse', 'PostInvocation', '']);
  });
});

describe('properties', () => {
  const scraps = fc.constantFrom(...'{}[]":,\\\n é1', '{"', '":', compact(a), pretty(b));
  const input = fc.oneof(
    fc.uint8Array(),
    fc.array(scraps, { maxLength: 40 }).map((parts) => Buffer.from(parts.join(''))),
  );

  test('any bytes give the same records wherever the chunks are cut', async () => {
    const check = async (data: Uint8Array, cuts: number[]) => {
      const ends = [0, ...cuts.map((cut) => cut % (data.length + 1)), data.length];
      ends.sort((x, y) => x - y);
      const chunks = ends.slice(1).map((end, index) => data.subarray(ends[index], end));
      expect(await read(bytes(...chunks))).toEqual(await read(bytes(data)));
    };
    await fc.assert(fc.asyncProperty(input, fc.array(fc.nat()), check));
  });

  test('any objects are read back as written', async () => {
    const objects = fc.array(fc.jsonValue().map((value) => ({ value })));
    const check = async (values: object[], gap: string, indent: number) => {
      const text = values.map((value) => JSON.stringify(value, null, indent)).join(gap);
      const { payloads, notes } = await read(text);
      expect([compact(payloads), notes]).toEqual([compact(values), []]);
    };
    await fc.assert(fc.asyncProperty(objects, fc.constantFrom('', '\r\n', ','), fc.nat(2), check));
  });
});
