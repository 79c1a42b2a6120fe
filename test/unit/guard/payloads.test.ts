import { describe, expect, test } from 'vitest';
import { AGENT_IDS, AGENTS, getToolEvent } from '../../../src/engine/agents/agents';
import type { JsonObject } from '../../../src/engine/index';
import { identifyCaller, readActions } from '../../../src/runtime/guard/call';
import { readFixture } from '../../conformance/support/fixtures';
import { call } from '../recipes/support';

const AROUND = { folder: '/project', platform: 'linux' } as const;

describe.each(AGENT_IDS)('what the real %s sent', (agent) => {
  const answers: Record<string, JsonObject> = JSON.parse(
    JSON.stringify(readFixture(`${agent}-input`).answers).replaceAll('{workspace}', '/project'),
  );

  test('is known as its own', () => {
    expect(identifyCaller(answers[getToolEvent(AGENTS[agent])]!)).toBe(agent);
  });

  const expected = {
    shell: [{ kind: 'command', line: 'echo hi', folder: '/project', shell: 'sh' }],
    read: [{ kind: 'read', path: '/project/notes.txt' }],
    write: [{ kind: 'write', path: '/project/new.txt', content: expect.stringMatching(/^new/) }],
    edit: [{ kind: 'write', path: '/project/notes.txt', content: '2' }],
    find: [],
    grep: [{ kind: 'search', path: '/project', includes: [] }],
    fetch: [{ kind: 'fetch', url: '{url}/page' }],
    mcp: [{ kind: 'tool', name: expect.stringContaining('search'), args: { query: 'q' } }],
  };
  test.each(Object.entries(expected).filter(([kind]) => `tool ${kind}` in answers))(
    'for its %s tool is read',
    (kind, actions) =>
      expect(readActions(answers[`tool ${kind}`]!, agent, AROUND)).toEqual(actions),
  );
});

test.each<[string, JsonObject, object[] | null]>([
  ['run_command', { CommandLine: 'ls', Cwd: 'app' }, [{ line: 'ls', folder: '/project/app' }]],
  ['view_file', { AbsolutePath: '~/a' }, [{ kind: 'read', path: '~/a' }]],
  ['write_to_file', { TargetFile: 'a', CodeContent: 'x' }, [{ path: '/project/a', content: 'x' }]],
  [
    'multi_replace_file_content',
    {
      TargetFile: 'a',
      ReplacementChunks: [{ ReplacementContent: '1' }, { ReplacementContent: '2' }],
    },
    [{ content: '1\n2' }],
  ],
  ['grep_search', { SearchPath: '.', Includes: ['*.env'] }, [{ includes: ['*.env'] }]],
  ['manage_task', { Input: 'y\n' }, [{ kind: 'input', text: 'y\n' }]],
  [
    'call_mcp_tool',
    { ServerName: 'fs', ToolName: 'read', Arguments: '{"path":"a"}' },
    [{ name: 'mcp_fs_read', args: { path: 'a' } }],
  ],
  ['constructor', { a: 1 }, [{ kind: 'tool', args: { a: 1 } }]],
  ['run_command', { command: 'ls' }, null],
  ['read_file', { Path: 7 }, null],
])("Antigravity's %s with %j", (name, args, actions) => {
  const read = readActions(call(name, args), 'antigravity', AROUND);
  if (actions) expect(read).toMatchObject(actions);
  else expect(read).toBeNull();
});

test("each file of Codex's patch is a write, with CRLF too", () => {
  const lines = ['*** Delete File: a', '*** Update File: b', '*** Move to: c d', '+new'];
  const payload = { tool_name: 'apply_patch', tool_input: { command: lines.join('\r\n') } };
  expect(readActions(payload, 'codex', AROUND)).toEqual([
    { kind: 'write', path: '/project/a', content: '' },
    { kind: 'write', path: '/project/b', content: '' },
    { kind: 'write', path: '/project/c d', content: 'new' },
  ]);
});
