import { describeDroppedFile } from '../../../check/rules/load-errors';
import type { Rule } from '../../../check/rules/rule';
import type { RuleInfo } from '../../../model/finding';
import { isInferred, type LoadRuleName } from '../loading/load-errors';
import type { GoldengooseFile } from '../model';

export const EXAMPLE_PATH = '.agents/gg/team-hooks.json';
export const EXAMPLE_HOOK = { name: 'note', command: 'echo {}' };

export function createExampleFile(...hooks: object[]): object {
  return { version: 1, hooks: { post_compaction: hooks } };
}

/** A rule that reports the file's load errors of its name, with their consequence. */
export function createLoadRule(info: RuleInfo & { name: LoadRuleName }): Rule<GoldengooseFile> {
  return {
    ...info,
    *check({ loadErrors, hooks }) {
      for (const error of loadErrors) {
        if (error.rule !== info.name) continue;
        // The consequence is kept short, so that a row of the Problems panel has room for the fix.
        const consequence = isInferred(error)
          ? 'goldengoose probably drops the file (inferred from gooselake).'
          : `goldengoose ${describeDroppedFile(hooks.length)}`;
        yield { ...error, message: `${error.message} ${consequence}` };
      }
    },
  };
}
