import type { Rule } from '../../../check/rules/rule';
import type { RuleExample } from '../../../model/finding';
import { formatCount } from '../../../text/format';
import { INFERRED, TIMEOUT_MS } from '../facts';
import type { Rejection, TeamFile } from '../model';

const PROJECT_FILE = '.agents/gg/team-hooks.json';
const NOTE = { name: 'note', command: 'echo {}' };

function withHooks(...hooks: object[]): object {
  return { version: 1, hooks: { post_compaction: hooks } };
}

/** Loading finds the faults; a rule reports those of one kind. */
function refusal(
  name: Rejection['rule'],
  summary: string,
  doc: string,
  file: string | object,
): Rule<TeamFile> {
  const example: RuleExample = { files: { [PROJECT_FILE]: file } };
  return {
    name,
    summary,
    doc,
    example,
    *check({ rejections, hooks }) {
      const loss = `this whole file${hooks.length > 0 ? `, and with it ${formatCount(hooks.length, 'hook')}` : ''}`;
      for (const { rule, reason, cure, isInferred, ...place } of rejections) {
        if (rule !== name) continue;
        const message = isInferred
          ? `goldengoose probably refuses ${loss}: ${reason}. ${cure} ${INFERRED}`
          : `goldengoose refuses ${loss}: ${reason}. ${cure}`;
        yield {
          ...place,
          severity: isInferred ? 'warning' : 'error',
          effect: 'file-dropped',
          message,
        };
      }
    },
  };
}

const otherFile: Rule<TeamFile> = {
  name: 'team-other-file',
  summary: 'A sound team-hooks.json that is lost along with a faulty one',
  doc: 'The user’s file and the project’s are loaded together, and a fault in either fails both (inferred).',
  example: { files: { [PROJECT_FILE]: withHooks(NOTE), [`~/${PROJECT_FILE}`]: { version: 2 } } },
  *check({ failure, rejections }) {
    if (!failure || rejections.length > 0) return;
    const message = `${failure.message} None of these hooks is likely to run.`;
    yield { ...failure, message, suggestion: 'Fix that file.' };
  },
};

export const FILE_RULES: readonly Rule<TeamFile>[] = [
  refusal(
    'team-syntax',
    'A team-hooks.json that is not strict JSON',
    'Broken JSON is an error. That comments, trailing commas and a byte order mark are refused too is inferred, so they are warnings.',
    '{ "version": 1, "hooks": {}, }\n',
  ),
  refusal(
    'team-version',
    'A team-hooks.json whose version is not 1',
    'The format has one version.',
    { version: 2, hooks: {} },
  ),
  refusal(
    'team-unknown-key',
    'An unknown key or event in team-hooks.json',
    'An unknown key at any level fails the file (inferred), so there is no `enabled` and no `$schema`.',
    withHooks({ ...NOTE, enabled: false }),
  ),
  refusal(
    'team-shape',
    'A missing, repeated or wrongly typed value in team-hooks.json',
    'Each event holds an array of hooks, and each hook needs a `name` and a `command`.',
    withHooks({ name: 'note' }),
  ),
  refusal(
    'team-name',
    'An invalid or repeated name in team-hooks.json',
    'A name is trimmed and lower-cased, and each run of `-`, `_` or spaces becomes `_`. Other punctuation, or two equal names in one event, fails the file (inferred).',
    withHooks(NOTE, { ...NOTE, name: 'Note' }),
  ),
  refusal(
    'team-timeout',
    'A timeout_ms that is out of range',
    `It counts milliseconds, from ${TIMEOUT_MS.least} to ${TIMEOUT_MS.most} (inferred).`,
    withHooks({ ...NOTE, timeout_ms: 30 }),
  ),
  otherFile,
];
