// The names and documentation of the rules about a project file.
import type { RuleInfo } from '../../model/finding';

function createExample(settings: object, others: Record<string, object> = {}): RuleInfo['example'] {
  return { files: { '.agents/hookbench.json': { version: 1, ...settings }, ...others } };
}

export const invalidSettings: RuleInfo = {
  name: 'invalid-settings',
  summary: 'A mistake in `.agents/hookbench.json`',
  doc: "The file's sound parts still apply, unless it isn't JSON.",
  example: createExample({ required: ['guard'] }),
};

export const requiredHook: RuleInfo = {
  name: 'required-hook',
  summary: 'A hook in `require` that is not active',
  doc: 'It is missing, disabled, in a dropped file, or replaced by one with no handlers. `hookbench check .` also looks at each project below the folder.',
  example: createExample(
    { require: ['guard'] },
    {
      '.agents/hooks.json': { guard: { enabled: false } },
      '~/.gemini/config/hooks.json': { guard: { Stop: [{ command: 'true' }] } },
    },
  ),
};

export const unknownRule: RuleInfo = {
  name: 'unknown-rule',
  summary: 'An ignored rule that does not exist',
  doc: 'The editor reports the same in the setting `hookbench.ignoredRules`.',
  example: createExample({ ignore: [{ rule: 'absolute-paths' }] }),
};

export const unusedIgnore: RuleInfo = {
  name: 'unused-ignore',
  summary: 'An ignored rule that hides no finding',
  doc: "It is a hint, since the entry may be for another machine, and a warning if the hook's name looks misspelt. A check runs nothing, so in an entry for a probe rule only the hook's name is checked.",
  example: createExample({ ignore: [{ rule: 'absolute-path' }] }),
};

export const PROJECT_RULES = [invalidSettings, requiredHook, unknownRule, unusedIgnore];
