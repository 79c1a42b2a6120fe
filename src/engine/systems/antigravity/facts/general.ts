import { PROMPT_MODELS, type Behaviour } from './behaviours';
import type { Evidence } from './fact';

const createFact = (evidence: Evidence, statement: string): Behaviour => ({ evidence, statement });

/** What is true of every known version, by topic. The reference page is made from these. */
export const GENERAL_FACTS: Record<string, Behaviour[]> = {
  'Where it looks': [
    createFact(
      'measured',
      'The global file is `~/.gemini/config/hooks.json`. `GEMINI_HOME` does not move it.',
    ),
    createFact(
      'measured',
      'A workspace file is `hooks.json` in `.agents`, `.agent`, `_agents` or `_agent`, in each opened folder and its parents up to the git root. Outside git, only the opened folder counts.',
    ),
    createFact(
      'measured',
      'A plugin is a direct child of `plugins` in one of those folders, with a manifest that parses and `hooks.json` at its root. A `plugins.json` there can register more.',
    ),
    createFact(
      'measured',
      "`plugins.<folder>.enabled` in `~/.gemini/config/config.json` overrides a manifest's `disabled`. A workspace's plugin replaces a global one of that name.",
    ),
    createFact(
      'measured',
      "A workspace's hook replaces a global hook of the same name, with all its events. That was measured on 1.1.",
    ),
    createFact(
      'inferred',
      'Among other hooks of one name, the nearest workspace folder wins, then the global file, then plugins.',
    ),
    createFact(
      'measured',
      'The command line loads workspace hooks only in a folder listed in its `trustedWorkspaces`, unless run as `agy -p`.',
    ),
    createFact(
      'measured',
      'The files are read again for each tool call, so a half-written one loses its hooks for that call.',
    ),
    createFact(
      'documented',
      "A custom agent's `agents/NAME/agent.md` can list hook files under `hooks:`, by paths from its folder (1.3.1). How they merge with other hooks is unknown, so Hookbench replays them only on their own.",
    ),
    createFact(
      'inferred',
      'Under `inheritCustomizations: false`, no other hook runs for that agent.',
    ),
    createFact(
      'measured',
      "A manifest's `name` or `disabled` of the wrong type unloads the plugin, and a `plugins.json` whose `entries` is not an array registers nothing.",
    ),
  ],
  'How it reads a file': [
    createFact(
      'run',
      'The file is strict JSON, and every top-level key names a hook. Any error drops the whole file; [the rules](rules.md) list them.',
    ),
    createFact('run', 'An empty file, or one saved as UTF-16, is dropped.'),
    createFact(
      'run',
      '`PreToolUse` and `PostToolUse` take groups, each with a `matcher` and `hooks`. The other events take handlers directly.',
    ),
    createFact(
      'run',
      'Unknown events and keys are ignored. Known ones may be in any letter case. `null` counts as absent, and in an array as an empty group or handler.',
    ),
    createFact(
      'run',
      'The last of any duplicates wins, but a wrong type in an earlier one still drops the file.',
    ),
    createFact(
      'run',
      "When a tool event's key is repeated, its groups are merged by position: a later group with no `hooks` keeps the earlier one's.",
    ),
    createFact('inferred', "Likewise, a later group with no `matcher` keeps the earlier one's."),
    createFact(
      'run',
      'A command handler needs a `command`, and may have no `prompt` or `model`. That holds in a disabled hook too.',
    ),
    createFact(
      'run',
      `A \`prompt\` handler needs a \`prompt\`, and may have no \`command\`. Its \`model\`, if any, is one of ${PROMPT_MODELS.join(', ')}, in any letter case. \`PostToolUse\` takes no such handler.`,
    ),
    createFact('measured', 'A `prompt` handler that loads fails each time it fires.'),
    createFact('inferred', 'A `timeout` of zero or less means the default.'),
    createFact(
      'measured',
      'A matcher that is absent, empty or `*` selects every tool. Any other must match the whole name, in its letter case.',
    ),
    createFact('inferred', "A matcher is in Go's RE2 syntax, and never sees a call's arguments."),
  ],
  'How it runs a handler': [
    createFact(
      'measured',
      'The command goes to `sh -c`, or `cmd /c` on Windows, in the folder that holds its `hooks.json`.',
    ),
    createFact(
      'measured',
      "It gets Antigravity's environment and `ANTIGRAVITY_CONVERSATION_ID`, and no `CLAUDE_` variable.",
    ),
    createFact('measured', 'stdin is one line of JSON with sorted keys and no final newline.'),
    createFact(
      'inferred',
      'stdin is then closed, though the app and the IDE on macOS have been reported to leave it open. `<`, `>` and `&` arrive unescaped.',
    ),
    createFact(
      'measured',
      'Antigravity waits for any child process that keeps stdout open. A timeout kills the process group.',
    ),
    createFact(
      'measured',
      'After a non-zero exit, stdout is discarded. Exit 2 has no special meaning.',
    ),
    createFact(
      'measured',
      'A reply is nothing, or exactly one JSON object with only the keys of its event, in camelCase or snake_case.',
    ),
    createFact(
      'measured',
      'An injected step has exactly one of `userMessage`, `ephemeralMessage`, `systemMessage` and `errorMessage`. The documented `toolCall` step fails the turn.',
    ),
    createFact(
      'inferred',
      'The undocumented steps `hookUserMessage`, `hookEphemeralMessage` and `checkpoint` are accepted too, as is `modelApiContentId` beside any step.',
    ),
    createFact(
      'measured',
      "`allow` leaves the user's permissions to apply. `ask` and `force_ask` do nothing for a tool with no permission step, or under `--dangerously-skip-permissions`.",
    ),
    createFact(
      'measured',
      'Repeats of `continue` are capped, at an unknown number. Those of `force_continue` are not.',
    ),
    createFact(
      'measured',
      "Handlers run one at a time, ordered by the UTF-8 bytes of their hooks' names across all files.",
    ),
    createFact('inferred', 'The handlers of one hook run in the order written.'),
    createFact(
      'measured',
      'The first denial or failure ends a `PreToolUse` chain, and the first `continue` ends a `Stop` chain.',
    ),
    createFact(
      'measured',
      '`overwrite` is merged into the arguments, and later handlers get the result. Permissions are checked on the rewritten call.',
    ),
    createFact(
      'inferred',
      'Among the other decisions, the strictest applies. Injected steps are combined, and `terminate` overrides `force_continue`.',
    ),
  ],
};
