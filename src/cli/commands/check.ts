import { Option, type Command } from 'commander';
import {
  checkFile,
  escapeControlCharacters,
  fixTargets,
  formatCount,
  formatList,
  formatPath,
  belongsToWorkspace,
  openTargets,
  PLATFORMS,
  quote,
  type Context,
  type FileReport,
  type FixedFile,
  type OpenedFile,
  type Platform,
} from '../../engine/index';
import {
  formatDocsHint,
  hasFailed,
  printFindings,
  toReportsJson,
  parseIgnoredRules,
  summarizeFindings,
} from '../findings-output';
import { addExamples, collectValues, createCommandContext, type CommonOptions } from '../options';
import { EXIT, paint, print, printError, printJson } from '../output';

interface CheckOptions extends CommonOptions {
  fix?: boolean;
  strict?: boolean;
  platform?: Platform;
  ignore?: string[];
}

export function registerCheck(program: Command): void {
  const command: Command = program
    .command('check')
    .description('find what stops a hook from working, without running anything')
    .argument('[path...]', 'hook files, or folders to search (default: workspace and global files)')
    .option('--fix', "apply the safe fixes, to the files named or else the workspace's own")
    .option('--strict', 'exit 1 on a warning too')
    .addOption(
      new Option('--platform <name>', 'the system that the hooks run on').choices(PLATFORMS),
    )
    .option('--ignore <rule>', 'turn a rule off; repeatable', collectValues)
    .action((paths: string[]) => check(paths, command.optsWithGlobals()));
  addExamples(
    command,
    'hookbench check',
    'hookbench check --fix',
    'hookbench check plugins --platform win32 --strict --ignore absolute-path',
  );
}

async function check(paths: string[], options: CheckOptions): Promise<void> {
  const ignoredRules = parseIgnoredRules(options.ignore);
  const context = createCommandContext(options, { platform: options.platform, ignoredRules });
  const fixed = options.fix ? await fixTargets(paths, context, reportFixError) : [];
  const targets = await openTargets(paths, context);
  const reports = targets.map(({ file, set }) => checkFile(file, set));
  if (hasFailed(reports, options.strict)) process.exitCode ??= EXIT.found;
  if (options.json)
    return printJson({ files: toReportsJson(reports), ...(options.fix && { fixed }) });
  if (reports.length === 0) return print('No hook files were found.');

  for (const file of fixed) print(formatFixedFile(file, context).join('\n'), '');
  printFindings(reports, context);
  print(`${summarizeFindings(reports)} in ${formatCount(reports.length, 'file')}.`);
  const advice = [
    ...describeUnchecked(targets, reports, context),
    ...suggestFixCommands(targets, reports, paths, context),
    ...formatDocsHint(reports),
  ];
  for (const line of advice) print(paint('quiet', escapeControlCharacters(line)));
}

function reportFixError({ message }: Error): void {
  printError(message);
  process.exitCode = EXIT.badInput;
}

function formatFixedFile({ path, changes, nowRunning }: FixedFile, context: Context): string[] {
  const lines = changes.map(({ hook, title }) => `  ${hook === null ? '' : `${hook}: `}${title}`);
  if (nowRunning.length > 0)
    lines.push(`  Will now run: ${formatList(nowRunning.map(quote), 'and')}.`);
  const title = `${paint('good', 'Fixed')} ${paint('strong', escapeControlCharacters(formatPath(path, context)))}`;
  return [title, ...lines.map(escapeControlCharacters)];
}

/** What was not checked, and what --ignore hides. */
function describeUnchecked(
  targets: readonly OpenedFile[],
  reports: readonly FileReport[],
  context: Context,
): string[] {
  return targets.flatMap(({ file }, index) => {
    const { loads, findings = [] } = reports[index] ?? {};
    const name = formatPath(file.path, context);
    if (loads === null && file.loads !== null) {
      return [
        `${name} is another agent's file, so it was not checked. "hookbench import" converts its hooks.`,
      ];
    }
    if (loads === false && !findings.some(({ effect }) => effect === 'file-dropped')) {
      return [`${name} doesn't load, for a reason that --ignore hides.`];
    }
    if (file.discovery !== 'standalone') return [];
    return [
      `${name} is not in a folder that hooks are loaded from, so its location and relative paths were not checked.`,
    ];
  });
}

function suggestFixCommands(
  targets: readonly OpenedFile[],
  reports: readonly FileReport[],
  paths: readonly string[],
  context: Context,
): string[] {
  return targets.flatMap(({ file }, index) => {
    const fixable = reports[index]?.findings.filter(({ fixes }) =>
      fixes.some(({ isSafe }) => isSafe),
    );
    if (!fixable?.length) return [];
    const name = formatPath(file.path, context);
    const isImplied = paths.length === 0 && belongsToWorkspace(file, context);
    const command = `hookbench check --fix${isImplied ? '' : ` ${name}`}`;
    return [`"${command}" fixes ${fixable.length} of them${isImplied ? ` in ${name}` : ''}.`];
  });
}
