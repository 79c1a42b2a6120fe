import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import {
  AGENT_IDS,
  applyImport,
  formatImport,
  planImport,
  type AgentId,
} from '../../engine/systems/antigravity/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { paint, print, printJson } from '../output';

interface ImportOptions extends CommonOptions {
  dryRun?: boolean;
  global?: boolean;
  from?: AgentId;
}

export function registerImport(program: Command): void {
  const command: Command = program
    .command('import')
    .description(
      'import hooks from Claude Code, Gemini CLI or Codex, without changing their scripts',
    )
    .argument('<file>', "the agent's settings or hooks file, or a Claude-format plugin's folder")
    .option('--dry-run', 'show the report without writing anything')
    .option('--global', 'import for every workspace, into ~/.gemini/config')
    .addOption(
      new Option(
        '--from <agent>',
        'the agent that the file was written for (default: detected from its location and events)',
      ).choices(AGENT_IDS),
    )
    .action((file: string) => run(file, command.optsWithGlobals<ImportOptions>()));
  addExamples(
    command,
    'hookbench import .claude/settings.json --dry-run',
    'hookbench import ~/.gemini/settings.json',
    'hookbench import path/to/plugin',
  );
}

async function run(path: string, options: ImportOptions): Promise<void> {
  const context = createCommandContext(options);
  const plan = await planImport(
    { path: resolve(path), global: options.global, agent: options.from },
    context,
  );
  const dryRun = options.dryRun ?? false;
  if (!dryRun) await applyImport(plan);
  if (!options.json) return print(formatImport(plan, context, { isWritten: !dryRun, paint }));
  const { source, agent, file, keptAs, hooks, removed, parts, warnings, changes } = plan;
  printJson({
    source,
    agent,
    file,
    keptAs,
    dryRun,
    hooks,
    removed,
    parts,
    warnings,
    changed: changes.map((change) => change.path),
  });
}
