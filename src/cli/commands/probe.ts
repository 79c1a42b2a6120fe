import type { Command } from 'commander';
import {
  escapeControlCharacters,
  formatCount,
  getHandlersToProbe,
  getKnownFaults,
  getUnprobed,
  isFullyCovered,
  loadHookSet,
  probeHooks,
  requireReadable,
  type HandlerRef,
} from '../../engine/index';
import {
  hasFailed,
  printFindings,
  toReportsJson,
  parseIgnoredRules,
  summarizeResult,
} from '../findings-output';
import { createFormatOption, selectFormat, type FormatOptions } from '../formats/format';
import { annotateFindings, annotateUnchecked, printAnnotations } from '../formats/github';
import { createSarifLog } from '../formats/sarif';
import { abortOnInterrupt } from '../interrupt';
import { toNoteTexts } from '../notes';
import { collectValues, createCommandContext, addExamples, type CommonOptions } from '../options';
import { EXIT, paint, print, printJson, toJson } from '../output';
import { failsStrictly, printUnchecked, toUncheckedJson } from '../unchecked-output';

interface ProbeCommandOptions extends CommonOptions, FormatOptions {
  hook?: string;
  strict?: boolean;
  python?: string;
  ignore?: string[];
}

export function registerProbe(program: Command): void {
  const command: Command = program
    .command('probe')
    .description('run every active handler on samples that do no harm, and check its replies')
    .option('--hook <name>', 'probe only this hook')
    .option('--strict', 'exit 1 on a warning too')
    .option('--ignore <rule>', 'turn a rule off; repeatable', collectValues)
    .option('--python <path>', 'the interpreter for SDK hooks')
    .addOption(createFormatOption('github', 'sarif'))
    .action(() => probe(command.optsWithGlobals()));
  addExamples(command, 'hookbench probe', 'hookbench probe --hook guard --strict');
}

async function probe(options: ProbeCommandOptions): Promise<void> {
  const format = selectFormat(options);
  const ignoredRules = parseIgnoredRules(options.ignore);
  const context = createCommandContext(options, { ignoredRules, python: options.python });
  const set = await loadHookSet(context);
  requireReadable(set.files, context);
  const reports = await probeHooks(set, {
    hook: options.hook,
    signal: abortOnInterrupt(),
    onStart: format === 'text' && process.stdout.isTTY ? announce : undefined,
  });
  const unchecked = getUnprobed(set, reports);
  const notes = toNoteTexts(getKnownFaults(set));
  if (hasFailed(reports, options.strict) || (options.strict && failsStrictly(unchecked)))
    process.exitCode = EXIT.found;
  if (format === 'sarif')
    return print(toJson(createSarifLog({ reports, unchecked, notes }, context)));
  if (format === 'json') {
    return printJson({
      files: toReportsJson(reports),
      unchecked: toUncheckedJson(unchecked),
      notes,
    });
  }
  printFindings(reports, context);
  const probed = reports.reduce((sum, report) => sum + report.probed, 0);
  const handlers = formatCount(probed, 'handler');
  if (getHandlersToProbe(set, options.hook).length === 0)
    print('There is no active handler to probe.');
  else if (isFullyCovered(unchecked) || reports.some(({ findings }) => findings.length > 0))
    print(summarizeResult(reports, handlers, unchecked));
  else print(`Probed ${handlers}, but not every hook was covered.`);
  printUnchecked(unchecked, context, 'Not probed');
  for (const note of notes) print(paint('quiet', escapeControlCharacters(note)));
  if (format === 'github')
    printAnnotations(
      [...annotateFindings(reports), ...annotateUnchecked(unchecked, context, 'Not probed')],
      context,
    );
}

/** A hook that hangs takes its whole timeout, and the user should see which one it is. */
function announce({ hook, handler }: HandlerRef): void {
  print(paint('quiet', escapeControlCharacters(`Probing ${hook.name} on ${handler.event}`)));
}
