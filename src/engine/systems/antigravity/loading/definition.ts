// Loads a file that holds no hooks, but names files that do: a custom agent's, or a plugins.json.
import { basename } from 'node:path';
import { readCurrentSource, type Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import { formatList, quote } from '../../../text/format';
import { parseAgentDefinition, type AgentDefinition } from '../discovery/agent-definition';
import { getAgentName } from '../discovery/custom-agents';
import { INFERRED } from '../facts/fact';
import { AGENT_FILE } from '../facts/locations';
import type { AgyFile } from '../model';
import { decodeConfig } from './decode';

export function loadDefinition(location: ConfigLocation, context: Context): AgyFile {
  const { path, scope } = location;
  const { text } = readCurrentSource(path, context);
  const agent = scope === 'agent' ? parseAgentDefinition(text, path, context.home) : null;
  return {
    ...location,
    ...decodeConfig({ text: '', root: null, errors: [] }),
    text,
    loads: true,
    failure: null,
    hooks: [],
    isUtf16: false,
    ...(agent
      ? { agent, description: describeAgent(path, agent) }
      : { description: 'Registers no plugins.' }),
  };
}

function describeAgent(path: string, { hookFiles, noInheritance }: AgentDefinition): string {
  const entries = hookFiles.map(({ entry }) => quote(entry));
  const files =
    entries.length > 0 ? formatList(entries, 'and') : 'no hook file that Antigravity reads';
  const inheritance = noInheritance ? ` It inherits none of the other hooks. ${INFERRED}` : '';
  const doubt =
    basename(path) === AGENT_FILE ? '' : ` Only NAME/${AGENT_FILE} is known to be read.`;
  return `The custom agent ${quote(getAgentName(path))} lists ${files}.${inheritance}${doubt}`;
}
