// Applies the rules about commands to the original command of an imported handler, as the bridge runs it.
import { dirname, join } from 'node:path';
import { FEEDBACK_EVENT, type SourceHandler } from '../../../../../runtime/bridge/formats';
import {
  AGENTS,
  FOREIGN_VARIABLES,
  getCanonicalEvent,
  getFolderVariables,
  isRefusalStatus,
  type Agent,
} from '../../../../agents/agents';
import { checkCommand, type CommandCheck } from '../../../../check/rules/check-command';
import type { CommandRule, CommandRuleInput } from '../../../../check/rules/command-rule';
import { createFinding, type Finding } from '../../../../model/finding';
import type { ConfigLocation } from '../../../../model/hook';
import type { Variables } from '../../../../shell/model';
import { findBridgedHandler } from '../../bridges/bridged-handler';
import { describeWhereToEdit } from '../../bridges/origin';
import {
  formatSourceCommand,
  getSourceEnvironment,
  type SourceEnvironment,
} from '../../bridges/source-command';
import { getFingerprint } from '../../bridges/source-handler';

/** The rules that hold for Git Bash on Windows, where modes, line ends and PATH don't matter. */
const GIT_BASH_RULES = /^(script-path|script-missing|shell-syntax|unset-variable)$/;

/** Empty for a handler that isn't imported. Each finding points at the call of the bridge. */
export function checkImportedCommand(
  check: CommandCheck,
  allRules: readonly CommandRule[],
): Finding[] {
  const { file, handler, context } = check;
  const { record, sourceHandler } = findBridgedHandler(file, handler.command) ?? {};
  if (
    !record ||
    !sourceHandler ||
    sourceHandler.event === FEEDBACK_EVENT ||
    file.workingDirectory === null
  )
    return [];
  const environment = getSourceEnvironment(record, dirname(file.path));
  const findings = checkSourceCommand(sourceHandler, environment, check, allRules);
  return findings.map(({ rule, severity, effect, message, suggestion, hook, fixes }) => {
    const onDisk = fixes.filter(({ edits }) => edits.length === 0);
    const isInCommand = onDisk.length === 0 || onDisk.length < fixes.length;
    return createFinding(file, rule, {
      severity,
      effect,
      message,
      suggestion: isInCommand
        ? `${suggestion ?? ''} ${describeWhereToEdit(check, context)}`.trim()
        : suggestion,
      span: handler.commandSpan ?? handler.span,
      hook,
      fixes: onDisk,
    });
  });
}

/** The findings' spans and text edits refer to no real file. */
export function checkSourceCommand(
  sourceHandler: SourceHandler,
  environment: SourceEnvironment,
  check: Pick<CommandCheck, 'context' | 'hook' | 'variables'> & { file: ConfigLocation },
  allRules: readonly CommandRule[],
): Finding[] {
  const { file, context } = check;
  const agent = AGENTS[environment.agent];
  const isWindows = context.platform === 'win32';
  const shell = sourceHandler.args
    ? 'sh'
    : (sourceHandler.shell ?? agent.shell[isWindows ? 'win32' : 'posix']);
  if (shell === 'powershell') return [];
  const line =
    (isWindows && !sourceHandler.args && sourceHandler.commandWindows) || sourceHandler.command;
  const command =
    shell === 'cmd' ? line : formatSourceCommand({ ...sourceHandler, command: line }, environment);
  const isGitBash = isWindows && shell !== 'cmd';
  const rules = allRules
    .filter(({ name }) => (isGitBash ? GIT_BASH_RULES.test(name) : name !== 'windows-quotes'))
    .filter(({ name }) => name !== 'program-not-found' || sourceHandler.env?.PATH === undefined)
    .map((rule): CommandRule => ({
      ...rule,
      check: (input) =>
        rule.check({
          ...input,
          isRunByBash: shell === 'bash',
          consequence: describeFailure(predictStatus(rule.name, input), sourceHandler, agent),
        }),
    }));
  // The rules read a command out of a file's text, so they are given a file that holds only this one.
  // Results are cached by its path, which therefore differs for each handler and environment.
  const text = JSON.stringify(command);
  const span = { offset: 0, length: text.length };
  // The project's folder isn't always known, but its variables are always set.
  const env = { ...context.env, ...getFolderVariables(agent, environment.project ?? '.', null) };
  return checkCommand(
    {
      hook: check.hook,
      consequence: '',
      context: { ...context, env, platform: isGitBash ? 'linux' : context.platform },
      file: {
        ...file,
        path: join(
          dirname(file.path),
          `imported-${getFingerprint(sourceHandler)}-${encodeURIComponent(JSON.stringify(environment))}`,
        ),
        text,
        loads: true,
        failure: null,
        hooks: [],
        workingDirectory: environment.project,
      },
      handler: {
        id: '',
        event: sourceHandler.event,
        matcher: null,
        command,
        label: null,
        timeoutMs: null,
        span,
        commandSpan: span,
        matcherSpan: null,
        timeoutSpan: null,
      },
      variables: getVariables(sourceHandler, environment, check.variables),
    },
    rules,
  );
}

function getVariables(
  { env = {} }: SourceHandler,
  environment: SourceEnvironment,
  inherited: Variables | undefined,
): Variables {
  const { project, plugin } = environment;
  const agent = AGENTS[environment.agent];
  const known = new Map(Object.entries({ ...getFolderVariables(agent, project, plugin), ...env }));
  const setWhenRun = [
    ...agent.projectVariables,
    agent.sessionVariable,
    ...(plugin === null ? [] : ['CLAUDE_PLUGIN_DATA', 'PLUGIN_DATA']),
  ];
  return (name) => {
    if (known.has(name) || setWhenRun.includes(name)) return known.get(name);
    return FOREIGN_VARIABLES.test(name) ? null : inherited?.(name);
  };
}

/** The exit status of an interpreter that can't find its script. That of sh varies. */
const MISSING_SCRIPT_STATUSES: [interpreter: RegExp, status: number][] = [
  [/^(python|perl)/, 2],
  [/^(node|ruby)/, 1],
  [/^(bash|zsh)$/, 127],
];

/** The exit status of a command with the problem that this rule finds; null if it can't be known. */
function predictStatus(rule: string, { requiredPaths, handler }: CommandRuleInput): number | null {
  if (/\|\|\s*exit\b/.test(handler.command)) return null;
  if (rule === 'shell-syntax') return 2;
  if (rule === 'not-executable') return 126;
  if (rule === 'program-not-found' || rule === 'script-crlf') return 127;
  if (!/^(script-(path|missing)|absolute-path|unset-variable|windows-command)$/.test(rule))
    return null;
  const use = requiredPaths.find((it) => !it.use.exists)?.use;
  if (!use || use.kind === 'run') return 127;
  return MISSING_SCRIPT_STATUSES.find(([name]) => name.test(use.interpreter ?? ''))?.[1] ?? null;
}

/** The bridge reads a failure as the script's own agent does, so most failures block nothing. */
function describeFailure(
  status: number | null,
  { event, onFailure }: SourceHandler,
  agent: Agent,
): string {
  const canonicalEvent = getCanonicalEvent(agent, event);
  const refuses = status === null ? null : isRefusalStatus(status, agent);
  const blocks =
    onFailure === 'block' && agent.replies.failureBlocks.some((one) => one === canonicalEvent);
  if (canonicalEvent === 'stop' && (refuses || blocks))
    return 'Its exit status will keep the agent from stopping.';
  if (canonicalEvent !== 'before-tool' && canonicalEvent !== 'prompt')
    return `The hook will fail on every ${event}.`;
  const subject = canonicalEvent === 'prompt' ? 'prompt' : 'call that it matches';
  if (refuses || blocks) return `Every ${subject} will be blocked.`;
  return refuses === null
    ? `Every ${subject} will pass unchecked or be blocked, depending on the exit status.`
    : `Every ${subject} will pass unchecked.`;
}
