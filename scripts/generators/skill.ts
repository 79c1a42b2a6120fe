// The skill that `hookbench add skill` installs. A test follows its steps, and runs each command.
import { DEFAULT_TIMEOUT_SECONDS } from '../../src/engine/systems/antigravity/facts/behaviours';
import { EVENTS, type EventFact } from '../../src/engine/systems/antigravity/facts/events';
import { NEWEST_AGY_VERSION } from '../../src/engine/systems/antigravity/facts/fact';
import {
  DEFAULT_TOOL,
  TOOLS,
  type ToolFact,
} from '../../src/engine/systems/antigravity/facts/tools';
import { code } from '../markdown';

const HOOK = 'no-deploys';
const [DENIED, PASSED] = ['./no-such-deploy.sh', 'git status'];

const FRONT_MATTER = `---
name: hookbench
description: Write, change or debug an Antigravity hook, and prove that it works. Use it before you edit a hooks.json, a hook's script or a guard's policy, and when a hook doesn't fire.
---`;

const STEPS = `1. Start from a hook that works. For dangerous commands and secret files, \`hookbench add guard\` needs no script: rules go in \`.agents/hooks/guard.json\`.
   \`\`\`sh
   hookbench new ${HOOK} --event PreToolUse --tool ${DEFAULT_TOOL}
   \`\`\`
2. Fill in \`decide\` in \`.agents/hooks/${HOOK}.mjs\`.
   \`\`\`js
   const isDeploy = payload.toolCall.args.CommandLine.includes('deploy.sh');
   return isDeploy ? { decision: 'deny', reason: 'CI deploys. Open a pull request.' } : null;
   \`\`\`
3. Check it, then try a call that it must stop and one that it must not. Only the hooks run, but name things that don't exist.
   \`\`\`sh
   hookbench check
   hookbench replay --command "${DENIED}" --expect deny
   hookbench replay --command "${PASSED}" --expect pass
   \`\`\`
4. Keep both as tests, in \`.agents/hook-tests/deploys.json\`.
   \`\`\`json
   { "version": 1, "commands": { "deny": ["${DENIED}"], "pass": ["${PASSED}"] } }
   \`\`\`
5. You are done when \`hookbench check\` and \`hookbench test\` exit 0. Tell the user of any line that says what wasn't checked or tested.`;

function describeEvent({ name, fires, replyGuide }: EventFact): string {
  return `- **${name}** fires ${fires}. ${replyGuide}`;
}

/** A tool's first argument is the one that names its command or file. */
function describeTool({ name, sample }: ToolFact): string {
  return `${code(name)} (${code(Object.keys(sample ?? {})[0] ?? '')})`;
}

function describeFamily(family: string): string {
  const tools = TOOLS.filter((tool) => tool.family === family);
  return `To ${family} a file: ${tools.map(describeTool).join(', ')}.`;
}

export function generate(): Record<string, string> {
  const grouped = EVENTS.filter(({ hasTool }) => hasTool).map(({ name }) => code(name));
  const families = [...new Set(TOOLS.flatMap(({ family }) => family ?? []))];
  const shell = TOOLS.filter(({ name }) => name === DEFAULT_TOOL).map(describeTool);
  const facts = [
    `- \`.agents/hooks.json\` is strict JSON, and its top-level keys are hook names. One error drops the whole file. ${grouped.join(' and ')} take groups of \`matcher\` and \`hooks\`; other events take handlers directly.`,
    `- A command runs in the folder of its \`hooks.json\`, with the payload on stdin. \`timeout\` is in seconds (default ${DEFAULT_TIMEOUT_SECONDS}). Log to stderr. Exit 0 even to deny. An unknown key in a reply is an error.`,
    `- A matcher must match a whole tool name. Old and new names are both in use, so match all of a kind, and read its own key of \`toolCall.args\`. The shell: ${shell.join('')}. ${families.map(describeFamily).join(' ')}`,
    ...EVENTS.map(describeEvent),
    `- To add context, print ${code(EVENTS.find(({ replyKind }) => replyKind === 'injection')?.exampleReply ?? '')}.`,
  ];
  const blocks = [
    FRONT_MATTER,
    '# Write a hook, and prove it',
    "Antigravity says nothing when a hook is wrong, so don't call one working until you have run it. Work from the project's root. If `hookbench` isn't found, ask the user to install it; don't install a package by that name. Never weaken a hook or a test to get past it.",
    STEPS,
    `## What Antigravity ${NEWEST_AGY_VERSION} does`,
    "Where this differs from Google's page or from Claude Code's hooks, follow this.",
    facts.join('\n'),
  ];
  return { 'assets/skill/SKILL.md': `${blocks.join('\n\n')}\n` };
}
