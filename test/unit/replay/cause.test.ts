import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findLocations, findTraceLinks, formatTrace, getCauses } from '../../../src/engine/index';
import { on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';

async function replay(command: string, files: Files = {}, timeout = 30) {
  const box = sandbox({
    ...files,
    [WORKSPACE_HOOKS]: { g: on('PreToolUse', command, { timeout }) },
  });
  const trace = await replaySample(box, 'PreToolUse');
  const text = formatTrace(trace, box.context());
  return { box, trace, text, cause: /^ {2}cause +(.*)/m.exec(text)?.[1] };
}

describe('the cause', () => {
  const python = 'import json, sys\ndata = json.load(sys.stdin)\ndata["tool_call"]\n';
  it.each<[string, string, string, string | RegExp]>([
    ['python3', 'p.py', python, "KeyError: 'tool_call' at .agents/p.py:3"],
    [
      'python3',
      'my (é) p.py',
      python.replaceAll('\n', '\r\n'),
      /KeyError.* my? ?.*\(é\) p.py:3$|\(é\) p.py:3$/,
    ],
    [
      'python3',
      'p.py',
      'import json\njson.loads("")',
      /^json.*JSONDecodeError: .* at .agents\/p.py:2$/,
    ],
    ['python3', 'p.py', '\nif x\n', /^SyntaxError: .* at .agents\/p.py:2$/],
    [
      'python3',
      'p.py',
      'try: {}[1]\nexcept KeyError:\n  raise OSError("a\\nb")',
      'OSError: a at .agents/p.py:3',
    ],
    ['node', 'a é.mjs', '\nnull.x', /^TypeError: Cannot read .* at .agents\/a é.mjs:2$/],
    [
      'node',
      'a b.cjs',
      '\n\nJSON.parse("")',
      /^SyntaxError: Unexpected end .* at .agents\/a b.cjs:3$/,
    ],
    ['node', 'n.mjs', '\nlet let', /^SyntaxError: .* at .agents\/n.mjs:2$/],
    [
      'node',
      'n.cjs',
      '\nrequire("fs").readFileSync("no")',
      /^Error: ENOENT.* at .agents\/n.cjs:2$/,
    ],
    ['bash', 's.sh', '\nnope-nope', 'nope-nope: command not found at .agents/s.sh:2'],
    ['sh', 's.sh', '\nnope-nope', /^nope-nope: .*not found at .agents\/s.sh:2$/],
    ['sh', 's.sh', 'echo a >&2; echo no key >&2; exit 3', 'exited with status 3: no key'],
    ['sh', 's.sh', 'exit 3', 'The command exited with status 3.'],
    ['sh', 's.sh', 'echo "{}"', 'printed {}, which denies'],
    ['sh', 's.sh', 'echo checking', 'printed checking, which is not a valid reply'],
  ])('of %s %s (%#)', async (program, name, code, expected) => {
    const { cause } = await replay(`${program} "${name}"`, { [`.agents/${name}`]: code });
    if (typeof expected === 'string') expect(cause).toBe(expected);
    else expect(cause).toMatch(expected);
  });

  it('names the timeout', async () => {
    expect((await replay('sleep 60', {}, 1)).cause).toBe('no answer in 1 s');
  });

  it('is absent when a hook means to deny', async () => {
    const { box, trace, text } = await replay(prints({ decision: 'deny', reason: 'No.' }));
    expect(getCauses(trace, box.context())).toEqual([]);
    expect(text).toMatch(/reason +No\./);
  });

  it("leaves one copy of a traceback in the text, and the agent's own words in the trace", async () => {
    const { trace, text } = await replay('python3 p.py', { '.agents/p.py': python });
    expect(text.match(/Traceback/g)).toHaveLength(1);
    expect(trace.reason).toMatch(/jsonhook__.*Traceback/);
  });
});

describe('places in output', () => {
  it("lead to each handler's own folder, and handlers that ran come first", async () => {
    const hook = (name: string) => ({ [name]: on('Stop', 'sh s.sh') });
    const box = sandbox({
      [WORKSPACE_HOOKS]: { ...hook('b'), a: { ...on('Stop', 'true'), enabled: false } },
      '~/.gemini/config/hooks.json': hook('c'),
      '.agents/s.sh': 'nope-nope; true',
      '~/.gemini/config/s.sh': '\nnope-nope; true',
    });
    const trace = await replaySample(box, 'Stop');
    const text = formatTrace(trace, box.context());
    expect(text.match(/(?<=^ {2})\d\. \w {2}\w+/gm)).toEqual([
      '1. b  ok',
      '2. c  ok',
      '3. a  skipped',
    ]);
    const links = findTraceLinks(trace, box.context());
    expect(links).toMatchObject([
      { path: join(box.workspace, '.agents/s.sh'), line: 1 },
      { path: join(box.home, '.gemini/config/s.sh'), line: 2 },
    ]);
    const { offset, length } = links[1]!.span;
    expect(text.slice(offset, offset + length)).toMatch(/^s\.sh: (line )?2$/);
  });

  it('are only files that exist, even in a flood', () => {
    const { workspace, home } = sandbox({ 'src/a.ts': '' });
    const text = `12:30:45 gone.ts:1 http://x:80 see src/a.ts:4:2, (src/a.ts:5)\n${'a:1 '.repeat(1e6)}`;
    const found = findLocations(text, [workspace], home);
    expect(
      found.map(({ path, line, column }) => [relative(workspace, path), line, column]),
    ).toEqual([
      ['src/a.ts', 4, 2],
      ['src/a.ts', 5, 1],
    ]);
  });
});
