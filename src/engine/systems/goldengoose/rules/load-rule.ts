import { describeDroppedFile } from '../../../check/rules/load-errors';
import type { Rule } from '../../../check/rules/rule';
import type { RuleInfo } from '../../../model/finding';
import { INFERRED } from '../facts';
import { isInferred, type LoadRuleName } from '../loading/load-errors';
import type { TeamFile } from '../model';

export const EXAMPLE_PATH = '.agents/gg/team-hooks.json';
export const EXAMPLE_HOOK = { name: 'note', command: 'echo {}' };

export function createExampleFile(...hooks: object[]): object {
  return { version: 1, hooks: { post_compaction: hooks } };
}

/** A rule that reports the file's load errors of its name, with their consequence. */
export function createLoadRule(info: RuleInfo & { name: LoadRuleName }): Rule<TeamFile> {
  return {
    ...info,
    *check({ loadErrors, hooks }) {
      const dropped = describeDroppedFile(hooks.length);
      for (const error of loadErrors) {
        if (error.rule !== info.name) continue;
        const consequence = isInferred(error)
          ? `goldengoose probably ${dropped} ${INFERRED}`
          : `goldengoose ${dropped}`;
        yield { ...error, message: `${error.message} ${consequence}` };
      }
    },
  };
}
