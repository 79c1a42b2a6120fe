import type { Context } from '../model/context';
import type { ScriptTemplate } from '../model/hook-edit';
import { EditError } from '../text/errors';
import { quote } from '../text/format';
import type { JsonObject } from '../text/json';

type Example = NonNullable<ScriptTemplate['example']>;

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

const toJson = (value: unknown): string => JSON.stringify(value);
const formatOnOneLine = (value: JsonObject): string =>
  JSON.stringify(value, null, 1).replace(/\n */g, ' ');

const node: Language = {
  title: 'Node',
  extension: '.mjs',
  programs: ['node'],
  comment: '//',
  neutral: toJson,
  example({ when, reply }) {
    const statement = `return ${formatOnOneLine(reply).replace(/"(\w+)":/g, '$1:')};`;
    if (!when) return [statement];
    const field = ['payload', ...when.field].join('.');
    const test =
      typeof when.is === 'number'
        ? `${field} === ${when.is}`
        : `JSON.stringify(${field}).includes(${toJson(when.is)})`;
    return [`if (${test}) {`, `  ${statement}`, '}'];
  },
};

const python: Language = {
  title: 'Python',
  extension: '.py',
  programs: ['python3', 'python'],
  comment: '#',
  neutral: (reply) => (reply ? toJson(reply) : 'None'),
  example({ when, reply }) {
    const statement = `return ${formatOnOneLine(reply).replace(/(?<=[[{]) | (?=[\]}])/g, '')}`;
    if (!when) return [statement];
    const field = `payload${when.field.map((key) => `[${toJson(key)}]`).join('')}`;
    const test =
      typeof when.is === 'number'
        ? `${field} == ${when.is}`
        : `${toJson(when.is)} in json.dumps(${field})`;
    return [`if ${test}:`, `    ${statement}`];
  },
};

const sh: Language = {
  title: 'sh',
  extension: '.sh',
  programs: ['sh'],
  comment: '#',
  neutral: (reply) => (reply ? `echo '${toJson(reply)}'` : 'exit 0'),
  example({ when, reply }) {
    const statement = `echo '${toJson(reply)}'; exit 0`;
    if (!when) return [statement];
    // sh has no JSON parser, so the text is matched: the field's key, and what follows it.
    const key = `${toJson(when.field.at(-1))}:`;
    const pattern =
      typeof when.is === 'number' ? `*'${key}${when.is}'[,}]*` : `*'${key}'*'${when.is}'*`;
    return ['case $payload in', `  ${pattern}) ${statement} ;;`, 'esac'];
  },
};

export const LANGUAGES: readonly Language[] = [node, python, sh];

export async function isOnPath(program: string, { env }: Context): Promise<boolean> {
  const { default: which } = await import('which');
  const path = env.PATH ?? env.Path;
  return Boolean(path && (await which(program, { path, nothrow: true })));
}

/** The first of an interpreter's names that is on PATH. */
export async function findInterpreter(
  programs: readonly string[],
  context: Context,
): Promise<string | null> {
  // On Windows "python3" is most often a stub that opens the Store.
  const names = context.platform === 'win32' ? programs.toReversed() : programs;
  for (const name of names) if (await isOnPath(name, context)) return name;
  return null;
}

export async function requireInterpreter(
  programs: readonly string[],
  context: Context,
): Promise<string> {
  const found = await findInterpreter(programs, context);
  if (found !== null) return found;
  throw new EditError(
    `${quote(programs[0] ?? '')} is not on PATH, so the hook would fail each time it fires, and could block what it guards. Install it, or choose another language.`,
  );
}
