import { OUTCOME_TONES, OUTCOMES, type Tone } from '../../src/engine/index';
import { re, type Grammar, type Rule } from './rule';

/** Scopes that nearly every theme colours, since diffs use them. */
const TONES: Record<Tone, string> = {
  good: 'markup.inserted',
  caution: 'markup.changed',
  bad: 'markup.deleted',
  quiet: 'comment',
  strong: 'markup.bold',
};

const colorWords = (tone: Tone, words: string): Rule => ({
  name: `${TONES[tone]}.hookbench-trace`,
  match: re`\b(?:${words})\b`,
});

const verdicts = OUTCOMES.map((outcome) => colorWords(OUTCOME_TONES[outcome], outcome));
const statuses = [
  colorWords('good', 'ok'),
  colorWords('bad', 'failed|timeout|bad-reply'),
  colorWords('quiet', 'skipped'),
];

// Every rule is tied to a line's exact indentation. A hook's own output is indented further, so it
// can't pass for a verdict or a step.
const LABEL = '^(?: {2}| {5})';

export const trace: Grammar = {
  scopeName: 'text.hookbench-trace',
  patterns: [
    {
      match: re`^(\S+)(?: (.*))? (→) (\w+|dry run)$`,
      captures: {
        1: { name: 'markup.heading.event.hookbench-trace' },
        2: { name: 'entity.name.function.tool.hookbench-trace' },
        3: { name: 'keyword.operator.hookbench-trace' },
        4: { name: 'markup.bold.hookbench-trace', patterns: verdicts },
      },
    },
    {
      match: re`^ {2}(\d+\.) (.*) {2}(ok|failed|timeout|bad-reply|skipped) {2}(.*)$`,
      captures: {
        1: { name: 'constant.numeric.hookbench-trace' },
        2: { name: 'entity.name.type.hook.hookbench-trace' },
        3: { patterns: statuses },
        4: { name: 'comment.hookbench-trace' },
      },
    },
    {
      match: re`${LABEL}(error|warning) `,
      captures: { 1: { patterns: [colorWords('bad', 'error'), colorWords('caution', 'warning')] } },
    },
    {
      name: 'support.type.property-name.hookbench-trace',
      match: re`(?<=^ {2})(?:cause|reason|args|rewrite|inject|note)(?= {2})|(?<=^ {5})\S.{7}(?= )`,
    },
  ],
};
