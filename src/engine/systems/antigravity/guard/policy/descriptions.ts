// What the words of a policy mean, for completions and hovers.
import type { PolicyDecision, Preset } from '../../../../../runtime/guard/model';

export const PRESET_SUMMARIES: Readonly<Record<Preset, string>> = {
  commands: 'Commands that lose work, or change the machine or a shared system',
  files: 'Reading and changing protected files, by any tool',
  secrets: 'Credentials in a call, a file or the environment',
  self: 'Changes to the hooks, the policy or the guard',
};

export const DECISION_SUMMARIES: Readonly<Record<PolicyDecision, string>> = {
  deny: 'Stops the call, and tells the model why',
  ask: 'Asks the user first, every time',
  allow: 'Makes an exception: the guard stays silent, and never approves',
};
