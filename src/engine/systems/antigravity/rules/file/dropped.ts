import type { Fix, RuleInfo } from '../../../../model/finding';
import { formatCount } from '../../../../text/format';
import { INFERRED } from '../../facts/fact';
import type { Rejection, RejectionKind } from '../../model';
import type { FileRule, FileSubject } from '../subject';

type Fixer = (rejection: Rejection) => Fix[];

/** A rule for the kinds of fault that make the host drop the whole file. */
export function droppingRule(
  info: RuleInfo,
  kinds: readonly RejectionKind[],
  fixerFor: (subject: FileSubject) => Fixer = () => () => [],
): FileRule {
  return {
    ...info,
    *check(subject) {
      const { rejections, entries } = subject.file;
      const found = rejections.filter(({ kind }) => kinds.includes(kind));
      if (found.length === 0) return;
      const fixesFor = fixerFor(subject);
      const verb = entries.length === 1 ? "doesn't" : "don't";
      const loss =
        entries.length > 0 ? `, so its ${formatCount(entries.length, 'hook')} ${verb} run` : '';
      for (const rejection of found) {
        const { reason, suggestion: cure, isInferred, span, hook } = rejection;
        yield {
          severity: 'error',
          effect: 'file-dropped',
          message: `Antigravity discards this whole file${loss}: ${reason}. ${cure}${isInferred ? ` ${INFERRED}` : ''}`,
          span,
          hook,
          fixes: fixesFor(rejection),
        };
      }
    },
  };
}
