import { Option, type Command } from 'commander';
import {
  checkDataTargets,
  checkFile,
  escapeControlCharacters,
  findTargets,
  fixTargets,
  formatCount,
  formatList,
  formatPath,
  belongsToWorkspace,
  getHeldFixes,
  getKnownFaults,
  hasSafeFix,
  isFile,
  reviewFixes,
  getUncheckedData,
  getUncheckedParts,
  PLATFORMS,
  quote,
  type Context,
  type FileReport,
  type FixedFile,
  type HeldFix,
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
import { createFormatOption, selectFormat, type FormatOptions } from '../formats/format';
import { annotateFindings, annotateUnchecked, printAnnotations } from '../formats/github';
import { createSarifLog } from '../formats/sarif';
import { toNoteTexts } from '../notes';
import {
  addExamples,
  collectValues,
  readCommandContext,
  warnOfProjectFiles,
  type CommonOptions,
} from '../options';
import { EXIT, paint, print, printError, printJson, toJson } from '../output';
import { failsStrictly, printUnchecked, toUncheckedJson } from '../unchecked-output';

const HELD_BACK_ADVICE =
  'A fix that changes what runs, or loses text, is left to you. Edit the file, or use the quick fix in the editor.';

interface CheckOptions extends CommonOptions, FormatOptions {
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
    .addOption(createFormatOption('github', 'sarif'))
    .action((paths: string[]) => check(paths, command.optsWithGlobals()));
  addExamples(
    command,
    'hookbench check',
    'hookbench check --fix',
    'hookbench check . --format sarif > hooks.sarif',
    'hookbench check plugins --platform win32 --strict --ignore absolute-path',
  );
}

async function check(paths: string[], options: CheckOptions): Promise<void> {
  const format = selectFormat(options);
  const ignoredRules = parseIgnoredRules(options.ignore);
  const given = readCommandContext(options, { platform: options.platform, ignoredRules });
  const reportFixed = (file: FixedFile): void => {
    if (format === 'text' || format === 'github')
      print(formatFixedFile(file, given).join('\n'), '');
  };
  const fixed = options.fix ? await fixTargets(paths, given, reportFixError, reportFixed) : [];
  // Nothing is written from here on, so files that apply together need to be loaded only once.
  const context = { ...given, memo: new Map() };
  const found = await findTargets(paths, context);
  const { opened: targets, dataPaths, skipped } = found;
  warnOfProjectFiles(context, dataPaths);
  const checked: { target: OpenedFile; report: FileReport }[] = [];
  for (const target of targets)
    checked.push({ target, report: await reviewFixes(target, checkFile(target.file, target.set)) });
  const heldBack = checked
    .filter(
      ({ target }) => options.fix && (paths.length > 0 || belongsToWorkspace(target.file, context)),
    )
    .flatMap(({ report }) => getHeldFixes(report));
  const dataFiles = await checkDataTargets(found, context);
  const reports = [...checked, ...dataFiles].map(({ report }) => report);
  const unchecked = [
    ...checked.flatMap(({ target, report }) => getUncheckedParts(target, report)),
    ...dataFiles.flatMap((file) => getUncheckedData(file, context)),
    ...skipped,
  ];
  const covered = checked.filter(({ report }) => report.loads !== null);
  const notes = getKnownFaults({ context, files: covered.map(({ target }) => target.file) });
  if (hasFailed(reports, options.strict) || (options.strict && failsStrictly(unchecked)))
    process.exitCode ??= EXIT.found;
  if (format === 'sarif')
    return print(
      toJson(createSarifLog({ reports, unchecked, notes: toNoteTexts(notes) }, context)),
    );
  if (format === 'json') {
    return printJson({
      files: toReportsJson(reports),
      unchecked: toUncheckedJson(unchecked),
      notes: toNoteTexts(notes),
      ...(options.fix && { fixed, heldBack: heldBack.map(toHeldJson) }),
    });
  }

  printFindings(reports, context);
  for (const held of heldBack) print(...formatHeldFix(held, context), '');
  const count = covered.length + dataFiles.length;
  if (count > 0) print(summarizeResult(reports, formatCount(count, 'file'), unchecked));
  const isOnlyData = dataFiles.length > 0 && paths.length > 0 && paths.every(isFile);
  if (covered.length === 0 && !isOnlyData)
    print(unchecked.length > 0 ? 'No hook file was checked.' : 'No hook files were found.');
  printUnchecked(unchecked, context);
  const advice = [
    ...toNoteTexts(notes),
    ...(heldBack.length > 0 ? [HELD_BACK_ADVICE] : []),
    ...suggestFixCommands(targets, reports, paths, context),
    ...formatDocsHint(reports),
  ];
  for (const line of advice) print(paint('quiet', escapeControlCharacters(line)));
  if (format === 'github')
    printAnnotations(
      [...annotateFindings(reports), ...annotateUnchecked(unchecked, context)],
      context,
    );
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

function toHeldJson({ path, finding, fix }: HeldFix): object {
  const { rule, hook, line, column } = finding;
  return { path, rule, hook, line, column, title: fix.title, consequence: fix.consequence };
}

function formatHeldFix({ path, finding, fix }: HeldFix, context: Context): string[] {
  const location = `${formatPath(path, context)}:${finding.line}:${finding.column}`;
  return [
    `${paint('caution', 'Held back')} ${paint('strong', escapeControlCharacters(location))}`,
    ...[fix.title, fix.consequence].map((line) => `  ${escapeControlCharacters(line)}`),
  ];
}

function suggestFixCommands(
  targets: readonly OpenedFile[],
  reports: readonly FileReport[],
  paths: readonly string[],
  context: Context,
): string[] {
  return targets.flatMap(({ file }, index) => {
    const fixable = reports[index]?.findings.filter(hasSafeFix);
    if (!fixable?.length) return [];
    const name = formatPath(file.path, context);
    const isImplied = paths.length === 0 && belongsToWorkspace(file, context);
    const command = `hookbench check --fix${isImplied ? '' : ` ${name}`}`;
    return [`"${command}" fixes ${fixable.length} of them${isImplied ? ` in ${name}` : ''}.`];
  });
}
