import { AGENTS, getCanonicalEvent } from '../../../../agents/agents';
import { getItems, getSourceText, type Property } from '../../../../text/json-document';
import { toSpan } from '../../../../text/span';
import {
  areAntigravityEvents,
  getForeignEvents,
  getMatchers,
  guessAgent,
} from '../../bridges/foreign-format';
import { formatImportCommand } from '../../bridges/origin';
import { findEventFact } from '../../facts/events';
import { mapForeignTool } from '../../facts/other-agents';
import { getClearableField } from '../../loading/go-fields';
import { createExample, type FileRule } from '../rule';

export const foreignFormat: FileRule = {
  name: 'foreign-format',
  summary: "Another agent's hooks, pasted in",
  doc: "The events, tool names, arguments, replies and exit statuses all differ, so fixing the file's layout is not enough: its scripts would still misread every call. [`hookbench import`](../import.md) converts the file and leaves the scripts as they are; in the editor it is the first quick fix. In a plugin's source folder with only a root `plugin.json`, which may be another agent's, it is a hint and the file's only finding. A hook that is merely named `hooks`, and is written for Antigravity, is left alone.",
  example: createExample({
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ command: 'true' }] }] },
  }),
  *check({ file, context }) {
    if (file.discovery === 'misplaced') return;
    const events = getForeignEvents(file.document.root);
    const agent =
      AGENTS[
        guessAgent(
          events.map(({ key }) => key),
          file.text,
          '',
        )
      ];
    const known = events.filter(({ key }) => getCanonicalEvent(agent, key) !== null);
    if (areAntigravityEvents(events)) return;
    const evidence = known.find((event) => isForeign(event, file.text));
    if (!evidence) return;
    yield {
      severity: 'warning',
      effect: 'never-runs',
      message: `These hooks are written for ${agent.title}. In Antigravity they will never run, or will misread every call.`,
      suggestion: `To convert them without changing their scripts, run: ${formatImportCommand({ path: file.path }, context)}`,
      span: toSpan(evidence.keyNode),
    };
  },
};

function isForeign(event: Property, text: string): boolean {
  const fact = findEventFact(event.key);
  return (
    !fact ||
    (!fact.hasTool && getItems(event.value).some((item) => getClearableField(item, 'hooks'))) ||
    getMatchers(event).some((name) => mapForeignTool(name) ?? name.startsWith('mcp__')) ||
    /\$\{?(CLAUDE|GEMINI)_(PROJECT_DIR|PLUGIN_ROOT)(?!:?-)/.test(getSourceText(event.node, text))
  );
}
