// The languages that a new script can be written in, and finding their interpreters.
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
  /** The names of its interpreter, most common first. */
  programs: readonly string[];
  comment: string;
  /** Renders the reply that changes nothing. */
  renderNeutralReply(reply: JsonObject | null): string;
  /** Renders an example reply as lines of code. */
  renderExample(example: Example): string[];
}

const toJson = (value: unknown): string => JSON.stringify(value);
const formatOnOneLine = (value: JsonObject): string =>
  JSON.stringify(value, null, 1).replace(/\n */g, ' ');

const node: Language = {
  title: 'Node',
  extension: '.mjs',
  programs: ['node'],
  comment: '//',
  renderNeutralReply: toJson,
  renderExample({ when, reply }) {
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
  renderNeutralReply: (reply) => (reply ? toJson(reply) : 'None'),
  renderExample({ when, reply }) {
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
  renderNeutralReply: (reply) => (reply ? `echo '${toJson(reply)}'` : 'exit 0'),
  renderExample({ when, reply }) {
    const statement = `echo '${toJson(reply)}'; exit 0`;
    if (!when) return [statement];
    // sh has no JSON parser, so the example matches the field's key and the text after it.
    const key = `${toJson(when.field.at(-1))}:`;
    const pattern =
      typeof when.is === 'number' ? `*'${key}${when.is}'[,}]*` : `*'${key}'*'${when.is}'*`;
    return ['case $payload in', `  ${pattern}) ${statement} ;;`, 'esac'];
  },
};

export const LANGUAGES: readonly Language[] = [node, python, sh];

/** Every file that a program's name leads to, in the order of PATH. */
export async function findOnPath(program: string, { env }: Context): Promise<readonly string[]> {
  const { default: which } = await import('which');
  const path = env.PATH ?? env.Path;
  return (path && (await which(program, { path, all: true, nothrow: true }))) || [];
}

export async function isOnPath(program: string, context: Context): Promise<boolean> {
  return (await findOnPath(program, context)).length > 0;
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
    `${quote(programs[0] ?? '')} is not on PATH. The hook would fail every time, and could block the agent. Install it, or choose another language.`,
  );
}
