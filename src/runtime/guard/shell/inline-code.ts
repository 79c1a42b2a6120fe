// Reads the code of `python -c`, `node -e` and their like for the commands and paths in it, and
// says what it does as shell commands. It knows common calls by name, and follows no control flow.
import { UNKNOWN } from '../paths';
import { limitWork } from '../work';
import type { Launch } from './runners';

/** A string's place in the masked code, with its number. */
const SLOT = /\uE002(\d+)\uE002/g;
const STRING_OR_COMMENT =
  /(?:\b[rbfu]{1,2})?(?:"""([^]*?)"""|'''([^]*?)'''|(?<!\\)"((?:\\.|[^"\\\n])*)"|(?<!\\)'((?:\\.|[^'\\\n])*)'|`([^`]*)`)|(?<=^|\s)(?:#|\/\/) .*/g;
const CALL = /(?<![\w$])([A-Za-z_]\w*)(?:\s{0,9}\(| (?=\uE002))/g;
const HOME = /\b(?:homedir\(\)|home\(\)|Dir\.home\b|env\.(?:HOME|USERPROFILE)\b|ENV\{HOME\})/g;
const ENVIRONMENT =
  /(?:\b(?:os\.environ|process\.env|os\.getenv|dotenv_values\([^()]*\))|\$_ENV|\bENV\b)(?:(?:\.get)?[[(]\uE002(\d+)\uE002|\.(\w+))?/g;
/** A variable in a string that is filled in, as in f"{os.environ['A']}". */
const INSERTED_VARIABLE = /\{(?:os\.environ|os\.getenv|process\.env)(?:\.get)?\W{1,3}(\w+)/g;
const MAX_ARGUMENTS_LENGTH = 2000;

const RUNS =
  /^(system|[pP]open|run|call|check_(call|output)|getoutput|exec(File)?(Sync)?|spawn(Sync)?|shell_exec|passthru)$/;
const QUERIES = /^(execute(script)?|query)$/;
const COPIES = /^(copy(2|file|tree)?|copyFile(Sync)?|cpSync)$/;
const MOVES = /^(rename(Sync)?|move)$/;
const DELETES_TREE =
  /^(rmtree|removedirs|rm_rf?|remove_(dir|tree|entry)|rimraf|(rm|rmdir)(Sync)?|(remove|emptyDir)Sync)$/;
const DELETES_FILE = /^(unlink(Sync)?|remove|delete)$/;
const WRITES =
  /^((write|append)File(Sync)?|write(TextFile|_text|_bytes)|createWriteStream|file_put_contents|truncate(Sync)?)$/;
const READS =
  /^(open|fopen|read|readlines|read(Text)?File(Sync)?|read_(text|bytes|csv|json)|createReadStream|file_get_contents|require)$/;
const LOADS_ENV = /\b(load_dotenv|dotenv_values|loadEnvFile)\(|\.config\(\)/;
const PRINTS =
  /\b(p?print|puts|log|error|warn|info|dir|table|dumps?|stringify|write|echo|print_r|var_dump|post|fetch)\b/;
/** A value that is given to any other function is used there, and not shown. */
const PASSES_ON = /^(|for|str|repr|dict|list|sorted|format|join|entries|values|String)$/;

export function readInlineCode(text: string, home: string, printsResult: boolean): Launch[] {
  const strings: string[] = [];
  const addString = (value: string): string => `\uE002${strings.push(value) - 1}\uE002`;
  const code = text
    .replace(STRING_OR_COMMENT, (whole, ...groups: (string | undefined)[]) => {
      const value = groups.slice(0, 5).find((it) => it !== undefined);
      if (value === undefined) return '';
      const inserted = /^[f`]/.test(whole) ? [...value.matchAll(INSERTED_VARIABLE)] : [];
      const uses = inserted.map(([, name]) => ` ENV.${name}`).join('');
      return addString(value.replace(/\\(["'\\])/g, '$1')) + uses;
    })
    .replace(HOME, () => addString(home));
  const reader = new CodeReader(code, strings, home);
  const launches = [...code.matchAll(CALL)].flatMap((call) => reader.readCall(call));
  if (LOADS_ENV.test(code) && /dotenv|loadEnvFile/.test(text))
    launches.push({ words: ['source', '.env'] });
  if (
    /(?<![\w.])(exec|eval)\s*\(/.test(code) &&
    /\b(urlopen|requests\.get|fetch|https?\.get)\(/.test(code)
  )
    launches.push({ script: 'curl | sh' });
  if (/\bsocket\b/i.test(code) && /\bdup2\(|\bpty\.spawn\(|>&S/.test(text))
    launches.push({ words: ['nc', '-e', 'sh'] });
  if (printsResult || PRINTS.test(code)) launches.push(...reader.readEnvironment());
  return launches;
}

function isShownBy(caller: string): boolean {
  return PRINTS.test(caller) || PASSES_ON.test(caller);
}

class CodeReader {
  private readonly assigned = new Map<string, string>();
  private work = 0;

  constructor(
    private readonly code: string,
    private readonly strings: readonly string[],
    private readonly home: string,
  ) {
    for (const [, name, value] of code.matchAll(/(?<![\w.])(\w+) ?= ?([^;\n=]{1,200})/g))
      this.assigned.set(name as string, value as string);
  }

  readCall({ 0: call, 1: name = '', index }: RegExpExecArray): Launch[] {
    if (
      ![RUNS, QUERIES, COPIES, MOVES, DELETES_TREE, DELETES_FILE, WRITES, READS].some((it) =>
        it.test(name),
      )
    )
      return [];
    const [first = '', ...rest] = this.splitArguments(index + call.length);
    const before = this.code.slice(Math.max(0, index - 200), index);
    if (RUNS.test(name)) {
      const words = this.getStrings(
        `${first} ${/^\s*\[|^\s*\uE002/.test(rest[0] ?? '') ? rest.join() : ''}`,
      );
      if (words.length === 0) return [];
      return [words.length === 1 || first.includes('+') ? { script: words.join('') } : { words }];
    }
    if (QUERIES.test(name)) return [{ words: ['psql', '-c', this.getStrings(first).join('')] }];
    if (MOVES.test(name) || COPIES.test(name)) {
      const [from, to] = [this.toPath(first), this.toPath(rest[0] ?? '')];
      const program = MOVES.test(name) ? 'mv' : 'cp';
      return from || to ? [{ words: [program, '--', from ?? UNKNOWN, to ?? UNKNOWN] }] : [];
    }
    // In Path('a').read_text() the path comes before the call.
    const receiver = /^(read_(text|bytes)|write_(text|bytes))$/.test(name) || first.trim() === '';
    const subject = receiver ? (/[^;\n=,]*$/.exec(before)?.[0] ?? '') : first;
    const path = this.toPath(subject);
    if (DELETES_TREE.test(name)) {
      // Without its options, Node's rm deletes a single file.
      const isOneFile = /^rm(Sync)?$/.test(name) && rest.length === 0;
      return [{ words: ['rm', isOneFile ? '-f' : '-r', '--', path ?? UNKNOWN] }];
    }
    if (path === null) return [];
    if (DELETES_FILE.test(name)) {
      const isOfFile = name.startsWith('unlink') || /\b(os|File|Deno)\.$/.test(before);
      return isOfFile ? [{ words: ['rm', '--', path] }] : [];
    }
    const [mode = ''] = this.getStrings(rest[0] ?? '');
    const isOpen = name.endsWith('open');
    if (WRITES.test(name) || (isOpen && /^[wax]|\+/.test(mode)))
      return [{ words: ['tee', ...(/^a/.test(isOpen ? mode : name) ? ['-a'] : []), '--', path] }];
    return name === 'require' && !path.endsWith('.json') ? [] : [{ words: ['cat', '--', path] }];
  }

  /** Testing a variable, setting it or handing it on shows nothing. */
  readEnvironment(): Launch[] {
    return [...this.code.matchAll(ENVIRONMENT)].flatMap(({ 0: use, 1: slot, 2: member, index }) => {
      const before = this.code.slice(Math.max(0, index - 50), index);
      const after = this.code.slice(index + use.length, index + use.length + 9);
      const isTest = /(!|\bif )$/.test(before) || (before.endsWith(' in ') && !member);
      if (isTest || /^\]? ?(=[^=]|\? |&&)/.test(after) || member === 'keys') return [];
      const holder = /(\w+) ?= ?$/.exec(before)?.[1];
      const caller = this.findCaller(index);
      const isShown = holder && !caller ? this.showsVariable(holder) : isShownBy(caller);
      if (!isShown) return [];
      const name = slot ? this.strings[Number(slot)] : member?.replace(/^(items|values|copy)$/, '');
      return { words: name ? ['printenv', name] : ['printenv'] };
    });
  }

  private showsVariable(name: string): boolean {
    limitWork((this.work += this.code.length / 50));
    return (
      this.strings.some((it) => it.includes(`{${name}}`)) ||
      [...this.code.matchAll(new RegExp(`\\b${name}\\b(?![=[]| =)`, 'g'))].some(({ index }) =>
        isShownBy(this.findCaller(index)),
      )
    );
  }

  /** The function among whose arguments this place is, or '' if there is none. */
  private findCaller(index: number): string {
    const before = this.code.slice(Math.max(0, index - 200), index);
    for (let at = before.length - 1, depth = 0; at >= 0; at--) {
      depth += Number(before[at] === ')') - Number(before[at] === '(');
      if (depth < 0) return /\w*$/.exec(before.slice(0, at).trimEnd())?.[0] ?? '';
    }
    return '';
  }

  private splitArguments(from: number): string[] {
    const args = [''];
    let depth = 0;
    for (const character of this.code.slice(from, from + MAX_ARGUMENTS_LENGTH)) {
      depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
      if (depth < 0 || (depth === 0 && /[;\n]/.test(character) && args.at(-1)?.trim())) break;
      if (depth === 0 && character === ',') args.push('');
      else args[args.length - 1] += character;
    }
    limitWork((this.work += args.join().length / 10));
    return args;
  }

  private fillInVariables(expression: string): string {
    return expression.replace(
      /(?<![\w.\uE002])[a-z_]\w*(?![\w(=])/gi,
      (name) => this.assigned.get(name) ?? name,
    );
  }

  private getStrings(expression: string): string[] {
    const slots = [...this.fillInVariables(expression).matchAll(SLOT)];
    return slots.map(([, at]) => this.strings[Number(at)] as string);
  }

  /** The strings of an expression such as join(home, 'a') are taken as the parts of one path. */
  private toPath(expression: string): string | null {
    const parts = this.getStrings(expression).map((it) => (it === 'HOME' ? this.home : it));
    const path = parts.filter((it) => !/^(node:)?(fs|os|path)$/.test(it)).join('/');
    const filled = this.fillInVariables(expression);
    if (/\b(tmpdir|gettempdir|mkdtemp\w*)\(/.test(filled)) return `/tmp/${path || UNKNOWN}`;
    if (/\b(get)?cwd\(/.test(filled)) return `./${path}`;
    return path.replace(/\$?\{[^}]*\}/g, UNKNOWN) || null;
  }
}
