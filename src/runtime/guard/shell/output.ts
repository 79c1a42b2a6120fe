// What a command prints, where the line alone shows that.
import { posix } from 'node:path';
import type { GuardContext } from '../model';
import { isWithin, resolvePath, UNKNOWN } from '../paths';
import type { Command } from './command';
import { parseSearch } from './find';
import { Options } from './options';
import { isOneOf, isOption } from '../words';
import { limitWork } from '../work';

/** Null where it is unknown. A list of files is given as the globs that stand for them. */
export function getOutput(command: Command, context: GuardContext): string | null {
  const { name, args, input, folder } = command;
  const operands = args.filter((arg) => !isOption(arg));
  const [first = ''] = operands;
  const search = parseSearch(command);
  if (search) return search.actions.length === 0 ? search.found.join('\n') : null;
  switch (name) {
    case 'echo':
    case 'write-output':
      return unescapeText(args.filter((arg) => !/^-[neE]+$/.test(arg)).join(' '));
    case 'printf':
      return formatText(args);
    case 'cat':
    case 'sort':
    case 'uniq':
      return operands.length === 0 || first === '-' ? input : null;
    case 'tee':
      return input;
    case 'grep':
    case 'head':
    case 'tail':
    case 'where-object':
      // These keep only a part of a folder's files.
      return input?.replace(/(?<=^|\/)\*+$/gm, `./${UNKNOWN}`) ?? null;
    case 'base64':
      return input !== null && !input.includes(UNKNOWN) && new Options(args).has('-d -D --decode')
        ? Buffer.from(input, 'base64').toString()
        : null;
    case 'ls':
    case 'dir':
    case 'gci':
    case 'get-childitem': {
      const options = new Options(args, { values: '-filter -include', hasWordOptions: true });
      const names = options.get('-filter -include');
      return (options.operands.length > 0 ? options.operands : ['.'])
        .map((it) => (names ? `${it}/**/${names}` : it.includes('*') ? it : `${it}/*`))
        .join('\n');
    }
    case 'pwd':
      return folder;
    case 'mktemp':
      return `/tmp/tmp.${UNKNOWN}`;
    case 'which':
    case 'command':
      return operands.length === 1 ? first : null;
    case 'dirname':
      return first.endsWith(UNKNOWN) ? null : posix.dirname(first);
    case 'realpath':
    case 'readlink':
      return resolvePath(first, folder, context);
    case 'git':
      if (args.includes('--show-toplevel'))
        return context.workspaces.find((root) => isWithin(folder, root, context)) ?? null;
      return isOneOf(first, 'ls-files diff') ? `./${UNKNOWN}` : null;
    default:
      return null;
  }
}

/** Whether it keeps only the NAME of each line NAME=value. */
export function keepsOnlyNames({ name, args }: Command): boolean {
  if (!isOneOf(name, 'cut sed awk')) return false;
  const text = args.join('').replaceAll(' ', '');
  if (name === 'sed') return text.includes('s/=.*/') && !text.includes('&');
  if (name === 'awk') return text.startsWith('-F={print$1}') && !text.includes('}{');
  return text.includes('-d=') && new Options(args, { values: '-d -f' }).get('-f') === '1';
}

function unescapeText(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{2})|([0-3][0-7]{2})|n|0)/gi,
    (_, hex?: string, octal?: string) =>
      hex || octal ? String.fromCharCode(parseInt((hex ?? octal) as string, hex ? 16 : 8)) : '\n',
  );
}

/** As printf does, this repeats the format until the values run out. */
function formatText([format = '', ...values]: readonly string[]): string {
  limitWork((format.length * values.length) / 100);
  let [text, used] = ['', 0];
  do text += format.replace(/%[-\d.]*[a-z]/g, () => values[used++] ?? '');
  while (used > 0 && used < values.length);
  return unescapeText(text);
}
