import type { ScriptGuide } from '../model/hook-edit';
import type { JsonObject } from '../text/json';

type Example = NonNullable<ScriptGuide['example']>;

/** A language that a new script can be written in. Its template is in assets/templates. */
export interface Language {
  title: string;
  extension: string;
  /** Its interpreter's names, the likeliest first. */
  programs: readonly string[];
  comment: string;
  neutral(reply: JsonObject | null): string;
  /** Lines of code. */
  example(example: Example): string[];
}

const json = (value: unknown): string => JSON.stringify(value);
const spaced = (value: JsonObject): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');

const node: Language = {
  title: 'Node',
  extension: '.mjs',
  programs: ['node'],
  comment: '//',
  neutral: json,
  example({ when, reply }) {
    const answer = `return ${spaced(reply).replace(/"(\w+)":/g, '$1:')};`;
    if (!when) return [answer];
    const field = ['payload', ...when.field].join('.');
    const test =
      typeof when.is === 'number'
        ? `${field} === ${when.is}`
        : `JSON.stringify(${field}).includes(${json(when.is)})`;
    return [`if (${test}) {`, `  ${answer}`, '}'];
  },
};

const python: Language = {
  title: 'Python',
  extension: '.py',
  programs: ['python3', 'python'],
  comment: '#',
  neutral: (reply) => (reply ? json(reply) : 'None'),
  example({ when, reply }) {
    const answer = `return ${spaced(reply).replace(/(?<=[[{]) | (?=[\]}])/g, '')}`;
    if (!when) return [answer];
    const field = `payload${when.field.map((key) => `[${json(key)}]`).join('')}`;
    const test =
      typeof when.is === 'number'
        ? `${field} == ${when.is}`
        : `${json(when.is)} in json.dumps(${field})`;
    return [`if ${test}:`, `    ${answer}`];
  },
};

const sh: Language = {
  title: 'sh',
  extension: '.sh',
  programs: ['sh'],
  comment: '#',
  neutral: (reply) => (reply ? `echo '${json(reply)}'` : 'exit 0'),
  example({ when, reply }) {
    const answer = `echo '${json(reply)}'; exit 0`;
    if (!when) return [answer];
    // sh has no JSON parser, so the text is matched: the field's key, and what follows it.
    const key = `${json(when.field.at(-1))}:`;
    const pattern =
      typeof when.is === 'number' ? `*'${key}${when.is}'[,}]*` : `*'${key}'*'${when.is}'*`;
    return ['case $payload in', `  ${pattern}) ${answer} ;;`, 'esac'];
  },
};

export const LANGUAGES: readonly Language[] = [node, python, sh];
