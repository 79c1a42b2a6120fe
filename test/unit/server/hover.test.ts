import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toUri } from '../../../src/server/document';
import { getDefinitions } from '../../../src/server/features/definition';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox } from '../../support/sandbox';

const hoverIn = async (content: string | object, more = {}, box = sandbox()) =>
  (await edit(box, content, more)).hover();

describe('a hover', () => {
  it('says when an event fires, what arrives and what may be answered', async () => {
    const text = await hoverIn('{"a": {"Pre‸ToolUse": []}}');
    expect(text).toMatch(/Fires before a tool call[^]*`toolCall`[^]*`\{\}` denies the call/);
  });

  it('shows the shape of a tool call, and an example reply', async () => {
    const text = await hoverIn('{"a": {"pre‸tooluse": []}}');
    expect(text).toContain('{"toolCall": {"name": "run_command", "args": {"CommandLine": ');
    expect(text).toContain('**Example reply:** `{"decision":"deny","reason":"…"}`');
    expect(await hoverIn('{"a": {"Post‸ToolUse": []}}')).not.toContain('Example reply');
  });

  it.each([
    ['*', /every tool/],
    ['command', /none of the built-in tools/],
    ['(?!x).*', /Not a valid pattern.*matches nothing/],
    ['run_command', /1 built-in tool:[^]*`CommandLine`/],
    ['(read|view)_file', /`read_file`[^*]*\n- `view_file`.*doesn't send/],
    ['browser_.*', /16 built-in tools:\*\*\n\n`browser_click_element`, /],
  ])('lists what the matcher %s selects', async (matcher, expected) => {
    expect(await hoverIn({ a: { PreToolUse: [{ matcher: `‸${matcher}` }] } })).toMatch(expected);
  });

  it.each([
    [10, '10 s'],
    [0, '30 s'],
    [5000, '83 minutes'],
  ])('puts a timeout of %i in plain words', async (timeout, words) => {
    const text = `{"a": {"Stop": [{"command": "true", "timeout": ‸${timeout}}]}}`;
    expect(await hoverIn(text)).toContain(`stopped after **${words}**`);
  });

  it('names the file that a command resolves to', async () => {
    const box = sandbox({ 'scripts/g.py': '' });
    const over = (command: string) => hoverIn({ a: on('Stop', command) }, {}, box);
    expect(await over('‸python3 ../scripts/g.py')).toContain(
      `Runs [\`${join('scripts', 'g.py')}\`](${toUri(box.path('scripts/g.py'))}) with \`python3\``,
    );
    expect(await over('‸python3 scripts/g.py')).toMatch(/`.agents.scripts.g.py`.*doesn't exist/);
  });

  it("says why a hook doesn't run", async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: {} }, [GLOBAL_HOOKS]: {} });
    const text = await hoverIn({ '‸a': on('Stop', 'true') }, { name: GLOBAL_HOOKS }, box);
    expect(text).toMatch(/global hook, \*\*shadowed\*\*[^]*1 handler, on `Stop`/);
  });

  it("keeps users' text from becoming Markdown", async () => {
    const markup = '` ![x](file:///x) \n\n# <b>';
    expect(await hoverIn({ [`‸${markup}`]: {} })).toBe(
      '`` ` ![x](file:///x) \\n\\n# <b> ``: workspace hook, **active**',
    );
    const invalid = await hoverIn({ a: { PreToolUse: [{ matcher: '‸([x](y)<b>' }] } });
    expect(invalid).toContain('\\[x\\]\\(y\\)\\<b\\>');
  });
});

describe('go to definition', () => {
  const targets = async (command: string) => {
    const box = sandbox({ '.agents/a.sh': '', '.agents/b c.js': '' });
    const { document, position } = await edit(box, { a: on('Stop', command) });
    const found = getDefinitions(document, position, {}) as { uri: string }[];
    return found.map(({ uri }) => decodeURIComponent(uri).split('/').at(-1));
  };

  it.each([
    ['sh a‸.sh && node "b c.js"', ['a.sh']],
    ['sh a.sh && node "b ‸c.js"', ['b c.js']],
    ['s‸h a.sh && node "b c.js"', ['a.sh', 'b c.js']],
    ['sh a.sh && node mis‸sing.js', []],
    ['echo a‸.sh', []],
  ])('from %s', async (command, expected) => expect(await targets(command)).toEqual(expected));
});
