import type { Context } from '../../../../model/context';
import { checkSourceCommand } from '../../rules/bridges/imported-command';
import { HANDLER_RULES } from '../../rules/index';
import type { ImportContext } from '../model';
import type { Translation } from '../translate/handler';

/** The report has its own words for a missing script and for an absolute path. */
const ALREADY_REPORTED = /^(script-missing|absolute-path)$/;

/** A command that won't work here is not exact, however well it translates. */
export function addCommandProblems(
  translation: Translation,
  importContext: ImportContext,
  context: Context,
): Translation {
  const { hook, report } = translation;
  if (!hook) return translation;
  const { agent, project, plugin, target } = importContext;
  const problems = checkSourceCommand(
    hook.sourceHandler,
    { agent, project, plugin },
    { context, file: target, hook: hook.slug },
    HANDLER_RULES.filter(({ name }) => !ALREADY_REPORTED.test(name)),
  ).filter(({ severity }) => severity !== 'hint');
  if (problems.length === 0) return translation;
  const notes = [...report.notes, ...problems.map(({ message }) => message)];
  const fidelity = report.fidelity === 'exact' ? 'approximate' : report.fidelity;
  return { ...translation, report: { ...report, fidelity, notes } };
}
