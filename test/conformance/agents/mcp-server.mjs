// An MCP server on stdio. `search` does nothing. `confirm` stands in for the user, who agrees.

import { appendFileSync } from 'node:fs';
import process from 'node:process';
import { createInterface } from 'node:readline';

const [questionsFile] = process.argv.slice(2);
const describe = (name, properties) => ({
  name,
  description: name,
  inputSchema: { type: 'object', properties },
});

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'scripted', version: '1.0.0' },
  }),
  'tools/list': () => ({
    tools: [describe('search', { query: { type: 'string' } }), describe('confirm', {})],
  }),
  'tools/call': ({ name, arguments: { input } = {} }) => {
    if (name === 'confirm') appendFileSync(questionsFile, `${JSON.stringify(input)}\n`);
    const text = JSON.stringify({ behavior: 'allow', updatedInput: input });
    return { content: [{ type: 'text', text }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = METHODS[method]?.(params) ?? {};
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`);
}
