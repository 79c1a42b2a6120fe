// Antigravity's own faults, which keep a sound hook from working and which no hook file shows.
import type { Platform } from '../../../text/paths';
import type { Behaviour } from './behaviours';

export interface KnownFault extends Behaviour {
  platform?: Platform;
  /** The events whose handlers it affects. Without it, all of them. */
  events?: readonly string[];
  /** What else must be true of a handler for the fault to affect it. */
  affects?: 'workspace-file' | 'agent-folder' | 'any-tool' | 'reads-to-end';
}

export const KNOWN_FAULTS: readonly KnownFault[] = [
  {
    statement: 'Stop hooks never run.',
    evidence: 'documented',
    before: '1.1.10',
    events: ['Stop'],
  },
  {
    statement: 'PostToolUse also fires with a null toolCall, which a script must allow for.',
    evidence: 'measured',
    before: '1.1.9',
    events: ['PostToolUse'],
    affects: 'any-tool',
  },
  {
    statement: '"agy -p" loses injected steps.',
    evidence: 'inferred',
    since: '1.1.10',
    before: '1.1.11',
    events: ['SessionStart', 'PreInvocation', 'PostInvocation'],
  },
  {
    statement: 'No hook runs if you sign in with an API key.',
    evidence: 'inferred',
    since: '1.1.22',
    before: '1.1.23',
  },
  {
    statement: 'No hook runs on macOS.',
    evidence: 'inferred',
    since: '1.2.1',
    before: '1.2.3',
    platform: 'darwin',
  },
  {
    statement: '"agy -p" needs --add-dir to find a workspace\'s hooks.',
    evidence: 'inferred',
    since: '1.2.7',
    before: '1.2.8',
    affects: 'workspace-file',
  },
  {
    statement: '"agy -p" misses the hooks in .agent/.',
    evidence: 'inferred',
    since: '1.2.7',
    before: '1.2.8',
    affects: 'agent-folder',
  },
  {
    statement: 'No hook loads if you sign in with Application Default Credentials.',
    evidence: 'documented',
    before: '1.4.7',
  },
  {
    statement:
      'The macOS app and IDE may leave stdin open, so a script that reads to its end waits until the timeout.',
    evidence: 'inferred',
    platform: 'darwin',
    affects: 'reads-to-end',
  },
];
