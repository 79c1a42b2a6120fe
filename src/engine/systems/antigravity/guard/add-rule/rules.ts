// Works out the rules that give one call another verdict, and proves that they do.
import { isDeepStrictEqual } from 'node:util';
import { formatCommandPattern, formatFilePattern } from '../../../../../runtime/guard/match';
import type {
  Action,
  GuardContext,
  PolicyDecision,
  Refusal,
} from '../../../../../runtime/guard/model';
import { resolvePath, UNKNOWN } from '../../../../../runtime/guard/paths';
import { findCommands } from '../../../../../runtime/guard/shell/walk';
import { redactSecrets } from '../../../../replay/redact';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import type { ListedRule, PolicyDraft, Subject } from './draft';

const MAX_EXCEPTIONS = 10;
/** These only prepare for the command that matters. */
const PREPARATIONS = /^(cd|pushd|popd|export|set)$/;

export interface Candidate {
  subject: Subject;
  listed: ListedRule;
}

/** A rule for each command or file of a call. It leaves out a word that is unknown or secret. */
export async function listRefusingRules(
  draft: PolicyDraft,
  actions: readonly Action[],
  decision: 'deny' | 'ask',
): Promise<Candidate[]> {
  const candidates = new Map<string, Candidate>();
  for (const subject of actions.flatMap((action) => listSubjects(action, draft))) {
    const known =
      'command' in subject ? { command: await keepPlainWords(subject.command) } : subject;
    const listed = createRule(known, decision, draft.places);
    candidates.set(listed.rule.match, { subject, listed });
  }
  return [...candidates.values()];
}

export function addRefusingRule(
  draft: PolicyDraft,
  actions: readonly Action[],
  { subject, listed }: Candidate,
): PolicyDraft {
  const isMet = (it: PolicyDraft): boolean => it.decide(actions)?.decision === listed.rule.decision;
  // A rule that an exception of the same pattern was hiding may be all that is needed.
  const exceptionRemoved = draft.removeReplaced({
    ...listed,
    rule: { ...listed.rule, decision: 'allow' },
  });
  if (isMet(exceptionRemoved)) return exceptionRemoved;
  const after = draft.removeReplaced(listed).insert(listed, subject);
  if (isMet(after)) return after;
  throw new InputError(
    `No rule was added, since ${quote(listed.rule.match)} wouldn't have that effect.`,
  );
}

/** A line may be refused for several of its commands and files, and each needs its own exception. */
export async function addExceptions(
  draft: PolicyDraft,
  actions: readonly Action[],
): Promise<PolicyDraft> {
  let current = draft;
  for (let count = 0; count <= MAX_EXCEPTIONS; count++) {
    const refusal = current.decide(actions);
    if (!refusal) return current;
    current = await addException(current, actions, refusal);
  }
  throw new InputError(
    `No rule was added: this call needs more than ${MAX_EXCEPTIONS} exceptions. Write a wider one in the policy.`,
  );
}

async function addException(
  draft: PolicyDraft,
  actions: readonly Action[],
  refusal: Refusal,
): Promise<PolicyDraft> {
  const { command, file, rule } = refusal;
  // An exception for the command is the narrower, since one for the file excuses every command.
  const subjects: Subject[] = [...(command ? [{ command }] : []), ...(file ? [{ file }] : [])];
  let obstacle = 'An exception names a command or a file, and this refusal is about neither.';
  for (const subject of rule.startsWith('files[') ? subjects.toReversed() : subjects) {
    const words = 'command' in subject ? subject.command : [subject.file.path];
    if (words.some((word) => word.includes(UNKNOWN))) {
      obstacle = 'Part of it is only known when it runs, so an exception would allow any value.';
    } else if ((await keepPlainWords(words)).length < words.length) {
      obstacle = 'An exception would copy a secret into the policy.';
    } else {
      const listed = createRule(subject, 'allow', draft.places);
      const after = draft.removeReplaced(listed).insert(listed, subject);
      if (!isDeepStrictEqual(after.decide(actions), refusal)) return after;
      obstacle = `The guard would still refuse it with an exception for ${quote(listed.rule.match)}.`;
    }
  }
  const advice = /\[\d+\]$/.test(rule)
    ? `Change ${rule} in the policy.`
    : `To turn the rule off for every call, add "${rule}" to "off" in the policy.`;
  throw new InputError(`No rule was added. ${obstacle} ${advice}`);
}

function listSubjects(action: Action, { policy, places }: PolicyDraft): Subject[] {
  if (action.kind === 'read' || action.kind === 'write')
    return [{ file: { path: action.path, on: action.kind } }];
  if (action.kind !== 'command') return [];
  const folder = resolvePath(action.folder, '/', places);
  const language = action.shell === 'sh' ? 'sh' : 'windows';
  const all = findCommands(action.line, { folder, language }, policy.runners, places).filter(
    ({ program }) => program !== '' && !program.includes(UNKNOWN),
  );
  const main = all.filter(({ name }) => !PREPARATIONS.test(name));
  return (main.length > 0 ? main : all).map(({ program, args }) => ({
    command: [program, ...args],
  }));
}

/** Some secrets are known only by the word before them, so the words are searched as one line. */
async function keepPlainWords(words: readonly string[]): Promise<string[]> {
  const redacted = await redactSecrets(words.join(' '));
  return words.filter((word) => !word.includes(UNKNOWN) && redacted.includes(word));
}

function createRule(subject: Subject, decision: PolicyDecision, places: GuardContext): ListedRule {
  if ('file' in subject) {
    const { path, on } = subject.file;
    return { list: 'files', rule: { match: formatFilePattern(path, places), on, decision } };
  }
  const [program = '', ...args] = subject.command;
  const name = formatCommandPattern([program]);
  const format = (word: string): string =>
    formatCommandPattern([program, word]).slice(name.length + 1);
  // The guard has expanded ~, and the policy is shared with people whose home is elsewhere.
  const words = args.map((word) => {
    if (word === places.home) return '~';
    const inHome = word.startsWith(`${places.home}/`) && word.slice(places.home.length + 1);
    return inHome ? `~/${format(inHome)}` : format(word);
  });
  return { list: 'commands', rule: { match: [name, ...words].join(' '), decision } };
}
