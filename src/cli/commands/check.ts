import { Option, type Command } from 'commander';
import {
  checkFile,
  escapeControlCharacters,
  findTargets,
  fixTargets,
  formatCount,
  formatList,
  formatPath,
  belongsToWorkspace,
  getKnownFaults,
  getUncheckedParts,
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
  summarizeResult,
} from '../findings-output';
import { toNoteTexts } from '../notes';
import { addExamples, collectValues, createCommandContext, type CommonOptions } from '../options';
import { EXIT, paint, print, printError, printJson } from '../output';
import { failsStrictly, printUnchecked, toUncheckedJson } from '../unchecked-output';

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
  const { opened: targets, skipped } = await findTargets(paths, context);
  const checked = targets.map((target) => ({ target, report: checkFile(target.file, target.set) }));
  const reports = checked.map(({ report }) => report);
  const unchecked = [
    ...checked.flatMap(({ target, report }) => getUncheckedParts(target, report)),
    ...skipped,
  ];
  const covered = checked.filter(({ report }) => report.loads !== null);
  const notes = getKnownFaults({ context, files: covered.map(({ target }) => target.file) });
  if (hasFailed(reports, options.strict) || (options.strict && failsStrictly(unchecked)))
    process.exitCode ??= EXIT.found;
  if (options.json) {
    return printJson({
      files: toReportsJson(reports),
      unchecked: toUncheckedJson(unchecked),
      notes: toNoteTexts(notes),
      ...(options.fix && { fixed }),
    });
  }

  for (const file of fixed) print(formatFixedFile(file, context).join('\n'), '');
  printFindings(reports, context);
  if (covered.length > 0)
    print(summarizeResult(reports, formatCount(covered.length, 'file'), unchecked));
  else print(unchecked.length > 0 ? 'No hook file was checked.' : 'No hook files were found.');
  printUnchecked(unchecked, context);
  const advice = [
    ...toNoteTexts(notes),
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
