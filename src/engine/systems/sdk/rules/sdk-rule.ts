import type { Rule } from '../../../check/rules/rule';
import type { RuleExample } from '../../../model/finding';
import type { Analysis } from '../loading/analysis';
import type { SdkLocation } from '../model';

export interface RuleInput extends Analysis {
  location: SdkLocation;
  /** The keys of the definitions in any hooks list; null if only this file was read. */
  listed: ReadonlySet<string> | null;
  /** The keys of the classes that a hook derives from. */
  bases: ReadonlySet<string>;
}

export type SdkRule = Rule<RuleInput>;

export function createExample(code: string): RuleExample {
  const imports = 'from google.antigravity import LocalAgentConfig, hooks, policy, types';
  return { files: { 'agent.py': `${imports}\n\n${code}\n` } };
}
