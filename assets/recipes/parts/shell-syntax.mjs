/** A placeholder for a command's output, which can't be known without running it. */
export const UNKNOWN = '$(…)';

/** A quoted string or a here-document counts as one word, whatever its length. */
const MAX_WORDS = 5000;
const BRACES = /^([^{]*)\{([^{},]*,[^{}]*)\}(.*)$/s;

/**
 * Splits shell text into simple commands, those in `$(...)`, backticks and groups included. Each
 * has its unquoted `words`, the files it `reads` and `writes` by redirection, the `input` of a
 * here-document, the command `piped` into it, and the `inner` ones whose output it uses.
 * Its `scope` inherits from the given one, afresh in each subshell.
 */
export function parseShell(text, scope, piped = null) {
  const shell = { text, at: 0, scope, commands: [], heredocs: [] };
  while (shell.at < text.length) readList(shell, piped);
  return shell.commands;
}

function take(shell, pattern) {
  pattern.lastIndex = shell.at;
  const match = pattern.exec(shell.text);
  if (match) shell.at = pattern.lastIndex;
  return match;
}

/** Reads up to the end of the text or of the group. */
function readList(shell, piped) {
  const start = (from) => ({ words: [], reads: [], writes: [], input: '', inner: [], piped: from });
  const list = [];
  let command = start(piped);
  const finish = (isPipe) => {
    const { words, reads, writes, inner } = command;
    if (words.length + reads.length + writes.length + inner.length === 0) return;
    rememberVariables(words, shell.scope.variables);
    command.scope = shell.scope;
    list.push(command);
    shell.commands.push(command);
    command = start(isPipe ? command : piped);
  };
  while (shell.at < shell.text.length) {
    let match;
    if (take(shell, /[ \t\r]+|\\\r?\n|#.*/y)) continue;
    // The name of a function that is being defined, or a label in `case`, starts nothing.
    if (!command.words.length && take(shell, /\w+\(\)|(?<=(;;|\bin)\s{1,99})[\w*|"'-]+\)/y))
      continue;
    if (take(shell, command.words.length === 0 ? /[)}]/y : /\)/y)) break;
    if (take(shell, /\(/y)) command.inner.push(...readSubshell(shell, command.piped));
    else if (take(shell, /\{(?=\s)/y)) command.inner.push(...readList(shell, command.piped));
    else if ((match = take(shell, /[&\d]?(<<<|<<-?|[<>]&|>[>|]|[<>](?!\())[ \t]*/y))) {
      readRedirection(shell, command, match[1]);
    } else if ((match = take(shell, /\|\||(\|&?)|[;&\n]/y))) {
      if (match[0] === '\n') readHeredocs(shell);
      finish(match[1] !== undefined);
    } else command.words.push(...readWords(shell, command));
  }
  finish(false);
  return list;
}

function readSubshell(shell, piped) {
  const outer = shell.scope;
  shell.scope = Object.create(outer);
  const list = readList(shell, piped);
  shell.scope = outer;
  return list;
}

function rememberVariables(words, variables) {
  const [, counter, values] =
    /^(?:do |then )?for (\w+) in (.{0,4096})$/s.exec(words.join(' ')) ?? [];
  if (counter) variables.set(counter, values);
  const given = /^(export|local|declare|readonly)$/.test(words[0]) ? words.slice(1) : words;
  const pairs = given.map((word) => /^(\w+)=(.*)$/s.exec(word));
  const isKnown = (pair) => pair !== null && pair[0].length < 4096;
  if (pairs.every(isKnown)) pairs.forEach(([, name, value]) => variables.set(name, value));
}

function readRedirection(shell, command, operator) {
  const from = shell.at;
  const word = readWords(shell, command).join(' ');
  if (operator === '<<<') command.input = word;
  else if (operator.startsWith('<<')) {
    const isLiteral = /['"\\]/.test(shell.text.slice(from, shell.at));
    shell.heredocs.push({ command, end: word, isLiteral });
  } else command[operator.startsWith('<') ? 'reads' : 'writes'].push(word);
}

function readHeredocs(shell) {
  for (const { command, end, isLiteral } of shell.heredocs.splice(0)) {
    const lastLine = new RegExp(`^\t*${end.replace(/\W/g, '\\$&')}$`, 'gm');
    const from = shell.at;
    const match = take(shell, lastLine);
    const body = { ...shell, text: match ? shell.text.slice(from, match.index) : '', at: 0 };
    command.input = isLiteral ? body.text : readQuoted(body, command, /[^\\$`]+/y);
  }
}

/** One word; or several, where an unquoted variable holds spaces or braces hold a list. */
function readWords(shell, command) {
  const words = [''];
  const add = (text) => (words[words.length - 1] += text);
  // On Windows a backslash separates folders.
  const escape = process.platform === 'win32' ? /(\\)/y : /\\\r?\n|\\(.?)/y;
  let hasList = false;
  for (let match; ;) {
    if ((match = take(shell, /'([^']*)'?/y) ?? take(shell, escape))) add(match[1] ?? '');
    else if ((match = take(shell, /\$'((?:[^'\\]|\\.)*)'?/sy))) add(unescapeC(match[1]));
    else if (take(shell, /\$?"/y)) add(readQuoted(shell, command, /[^"\\$`]+/y));
    else if ((match = readExpansion(shell, command, /[$<>]\(/y)) !== null) {
      const [first, ...others] = /^\w+=/.test(words[0]) ? [match] : match.split(/\s+/);
      add(first);
      words.push(...others);
    } else if ((match = take(shell, /[^ \t\r\n;&|()<>'"\\$`]+|\$/y))) {
      add(match[0]);
      hasList ||= BRACES.test(match[0]);
    } else break;
  }
  return words.flatMap((word) => expandBraces(word, hasList, shell.scope.total));
}

function expandBraces(word, hasList, total) {
  const [, before, list, after] = (hasList && BRACES.exec(word)) || [];
  if (++total.words > MAX_WORDS)
    throw new Error(`A command of over ${MAX_WORDS} words is too long to check. Split it up.`);
  return list
    ? list.split(',').flatMap((it) => expandBraces(before + it + after, true, total))
    : [word];
}

function readQuoted(shell, command, plain) {
  let text = '';
  while (shell.at < shell.text.length) {
    const match = take(shell, plain) ?? take(shell, /\\([$`"\\])/y);
    if (match) text += match[1] ?? match[0];
    else if (take(shell, /"/y)) break;
    else text += readExpansion(shell, command, /\$\(/y) ?? shell.text[shell.at++];
  }
  return text;
}

/** The value of a variable or a substitution, as far as the text shows it. */
function readExpansion(shell, command, opening) {
  let match, inner;
  if ((match = take(shell, /\$(\w+)|\$\{(\w+)(?::?\?[^}]*|:?[-=]([^}$`"']+))?\}/y))) {
    return shell.scope.variables.get(match[1] ?? match[2]) ?? match[3] ?? match[0];
  }
  if (take(shell, opening)) inner = readSubshell(shell, null);
  else if ((match = take(shell, /`((?:[^`\\]|\\.)*)`?/sy))) {
    inner = parseShell(match[1].replace(/\\([`\\$])/g, '$1'), Object.create(shell.scope));
    shell.commands.push(...inner);
  } else return null;
  command.inner.push(...inner);
  const [name, ...args] = inner.length === 1 ? inner[0].words : [];
  if (name === 'pwd') return '.';
  if (args.includes('--show-toplevel')) return shell.scope.root;
  if (name === 'mktemp') return '/tmp/mktemp';
  return name === 'echo' || name === 'which' ? args.join(' ') : UNKNOWN;
}

function unescapeC(text) {
  return text.replace(/\\(?:x([\da-f]{1,2})|([0-7]{1,3})|(.))/gis, (_, hex, octal, other) =>
    other === undefined
      ? String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal, 8))
      : ({ n: '\n', t: '\t' }[other] ?? other),
  );
}
