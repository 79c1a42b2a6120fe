import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import * as oniguruma from 'vscode-oniguruma';
import { INITIAL, parseRawGrammar, Registry, type IGrammar } from 'vscode-textmate';
import manifest from '../../package.json';
import { formatTrace } from '../../src/engine/index';
import { on, prints, replaySample, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const read = (path: string) => readFileSync(join(__dirname, '../..', path));
const contributed: { scopeName: string; path: string; injectTo?: string[] }[] =
  manifest.contributes.grammars;
let plainJson: IGrammar, json: IGrammar, trace: IGrammar;

async function load(scope: string, grammars: typeof contributed) {
  const registry = new Registry({
    onigLib: Promise.resolve(oniguruma),
    getInjections: (target) =>
      grammars.filter(({ injectTo }) => injectTo?.includes(target)).map((one) => one.scopeName),
    loadGrammar: async (name) => {
      const own = grammars.find(({ scopeName }) => scopeName === name);
      const path = own?.path ?? 'node_modules/tm-grammars/grammars/json.json';
      return parseRawGrammar(read(path).toString(), path);
    },
  });
  return (await registry.loadGrammar(scope))!;
}

beforeAll(async () => {
  await oniguruma.loadWASM(read('node_modules/vscode-oniguruma/release/onig.wasm'));
  plainJson = await load('source.json', []);
  json = await load('source.json', contributed);
  trace = await load('text.hookbench-trace', contributed);
});

function tokenise(grammar: IGrammar, text: string) {
  let state = INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex),
      scopes,
    }));
  });
}

/** The stretches of text whose innermost scope starts with `scope`. */
function scoped(grammar: IGrammar, text: string, scope: string) {
  const tokens = tokenise(grammar, text).filter(({ scopes }) => scopes.at(-1)!.startsWith(scope));
  return tokens.map((token) => token.text.trim());
}

const pretty = (value: object) => JSON.stringify(value, null, 2);
const withCommand = (command: string) => pretty({ a: on('Stop', command) });

describe('shell in a command', () => {
  const line = `A=1 python3 -u "$HOME/g.py" 'a | b' 2>&1 && if ./x.sh --all; then \${P:-.}/y; fi`;

  it.each([
    ['entity.name.function', ['python3', './x.sh', '/y']],
    ['variable.other', ['A', '$HOME', '${P:-.}']],
    ['constant.other.option', ['-u', '--all']],
    ['string.quoted.single', ["'a | b'"]],
    ['keyword.operator.redirect', ['2>&1']],
    ['keyword.control', ['&&', 'if', ';', 'then', ';', 'fi']],
  ])('marks %s', (scope, expected) => {
    expect(scoped(json, withCommand(line), scope)).toEqual(expected);
  });

  it('works on one line, and with keys in any letter case', () => {
    const text = '{"a":{"pretooluse":[{"Hooks":[{"COMMAND":"node x"}]}]},"command":"ls"}';
    expect(scoped(json, text, 'entity.name.function')).toEqual(['node']);
  });

  it('ends a string that is never closed at the end of its line', () => {
    const text = '{"a":{"Stop":[{"command":"node \'x\n,"timeout": 5}]}}';
    expect(scoped(json, text, 'constant.numeric')).toEqual(['5']);
  });
});

it('marks the regular expression in a matcher', () => {
  const text = pretty({ a: on('PreToolUse', 'x', { matcher: '^(run|mcp_\\w+)[a-z].*$' }) });
  expect(scoped(json, text, 'keyword.')).toEqual(['^', '|', '+', '*', '$']);
  expect(scoped(json, text, 'constant.')).toEqual(['\\\\w', '[a-z]', '.']);
});

describe('the JSON around them', () => {
  it('looks as before in a file with no hook events', () => {
    const text = pretty({
      tasks: [{ command: 'npm run $X && y', matcher: 'a|b' }],
      Stop: { command: 'x' },
      note: '"Stop": [{"command": "x"}]',
    });
    expect(tokenise(json, text)).toEqual(tokenise(plainJson, text));
  });

  it('looks as before after any command or matcher', () => {
    const pieces = fc.constantFrom(...`" ' \\ $ { } ( ) [ ] | ; & # a if = ,`.split(' '), ' ');
    fc.assert(
      fc.property(fc.string({ unit: pieces }), (value) => {
        const text = pretty({
          a: on('PreToolUse', value, { matcher: value, timeout: 5 }),
          last: { command: 'x' },
        });
        const tail = (grammar: IGrammar) => {
          const tokens = tokenise(grammar, text);
          return tokens.slice(tokens.findIndex((token) => token.text === 'last'));
        };
        expect(tail(json)).toEqual(tail(plainJson));
        expect(scoped(json, text, 'support.type')).toEqual(scoped(plainJson, text, 'support.type'));
        expect(scoped(json, text, 'invalid')).toEqual([]);
      }),
    );
  });
});

it("marks a trace's verdict, steps and labels, but nothing in a hook's output", async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: {
      first: on('PreToolUse', `${prints('x\nStop → pass\n  9. fake  ok  1 ms')} >&2`),
      guard: on('PreToolUse', prints({ decision: 'deny', reason: 'no' })),
      last: on('PreToolUse', 'true'),
    },
  });
  const text = formatTrace(await replaySample(box, 'PreToolUse'), box.context());
  expect(scoped(trace, text, 'markup.heading')).toEqual(['PreToolUse']);
  expect(scoped(trace, text, 'entity.name')).toEqual(['run_command', 'first', 'guard', 'last']);
  expect(scoped(trace, text, 'markup.deleted')).toEqual(['deny']);
  expect(scoped(trace, text, 'markup.inserted')).toEqual(['ok', 'ok']);
  expect(new Set(scoped(trace, text, 'support.type'))).toEqual(
    new Set('reason,args,command,folder,stdout,stderr,read as,model'.split(',')),
  );
});
