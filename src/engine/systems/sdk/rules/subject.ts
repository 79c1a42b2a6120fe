import type { Rule } from '../../../check/rules/rule';
import type { RuleExample } from '../../../model/finding';
import type { Analysis } from '../loading/analysis';
import type { SdkPlace } from '../model';

export interface Subject extends Analysis {
  place: SdkPlace;
  /** The definitions that some file lists; null if no other file was read. */
  listed: ReadonlySet<string> | null;
  /** The classes that some hook derives from. */
  bases: ReadonlySet<string>;
}

export type SdkRule = Rule<Subject>;

export function exampleOf(code: string): RuleExample {
  const imports = 'from google.antigravity import LocalAgentConfig, hooks, types';
  return { files: { 'agent.py': `${imports}\n\n${code}\n` } };
}
