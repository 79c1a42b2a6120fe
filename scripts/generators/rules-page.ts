import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { findingLines } from '../../src/cli/findings-output';
import {
  checkFile,
  createContext,
  formatPath,
  getAllRules,
  openTargets,
  SYSTEMS,
  type LocatedFinding,
  type RuleExample,
  type RuleInfo,
} from '../../src/engine/index';
import { code, table } from '../markdown';

/** All that the examples find on PATH, so that the page is the same on every machine. */
const PROGRAMS = ['sh', 'node', 'python3'];

const INTRODUCTION = `\`hookbench check\`, the Problems panel and the Hooks view report the same findings. None of them runs a command.

| Severity | Means | Exit status |
| --- | --- | --- |
| error | The hook can't work on any machine. A dropped file is always one | 1 |
| warning | It fails here or on some machines, part of it is lost, or the verdict is inferred | 1 with \`--strict\` |
| hint | Worth knowing. Faults in a disabled or shadowed hook become hints, unless they drop the file | 0 |

\`hookbench check --fix\` and "Fix all" apply only the fixes that have one right answer, and keep every other byte. With no path, \`--fix\` writes only the workspace's own \`hooks.json\`. The other fixes are quick fixes in the editor.

Turn a rule off with \`--ignore RULE\`, or in the setting \`hookbench.ignoredRules\`. The rules follow \`--agy\` and \`--platform\`. Under \`win32\` a command is not read as sh: only a line that is one program with its arguments is followed to its script. A command longer than 16,384 characters is not read. A named file outside the places that a host reads is judged by its content alone, so its relative paths are not checked.`;

interface Shown {
  file: string;
  finding: LocatedFinding;
}

function filesOf({ files, command }: RuleExample): Record<string, string> {
  const hooks = { guard: { PreToolUse: [{ matcher: 'run_command', hooks: [{ command }] }] } };
  const all = { ...(command === undefined ? {} : { '.agents/hooks.json': hooks }), ...files };
  return Object.fromEntries(
    Object.entries(all).map(([name, content]) => [
      name,
      typeof content === 'string' ? content : asJson(content),
    ]),
  );
}

/** One line for each top-level key's own keys: short enough to take in, and with true positions. */
function asJson(value: object): string {
  const flat = (member: unknown): string =>
    JSON.stringify(member, null, 1)
      .replace(/\n */g, ' ')
      .replace(/\[ \{/g, '[{')
      .replace(/\} \]/g, '}]');
  const block = (object: object, margin: string, render: (member: unknown) => string): string =>
    `{\n${Object.entries(object)
      .map(([key, member]) => `${margin}  ${JSON.stringify(key)}: ${render(member)}`)
      .join(',\n')}\n${margin}}`;
  const isObject = (member: unknown): member is object =>
    typeof member === 'object' && member !== null && !Array.isArray(member);
  return `${block(value, '', (member) => (isObject(member) ? block(member, '  ', flat) : flat(member)))}\n`;
}

async function findingsFor({ name, example }: RuleInfo): Promise<Shown[]> {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'hookbench-rules-')));
  const [workspace, home, bin] = [join(base, 'app'), join(base, 'home'), join(base, 'bin')];
  const write = (path: string, text: string, mode: number): void => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
  };
  try {
    PROGRAMS.forEach((program) => write(join(bin, program), '', 0o755));
    for (const [file, text] of Object.entries(filesOf(example))) {
      const runs =
        example.executable?.includes(file) ||
        (text.startsWith('#!') && !example.notExecutable?.includes(file));
      write(
        file.startsWith('~/') ? join(home, file.slice(2)) : join(workspace, file),
        text,
        runs ? 0o755 : 0o644,
      );
    }
    const { platform, agyVersion } = example;
    const context = createContext({
      workspaces: [workspace],
      home,
      env: { PATH: bin },
      platform,
      agyVersion,
    });
    return (await openTargets([], context)).flatMap(({ file, set }) =>
      checkFile(file, set)
        .findings.filter(({ rule }) => rule === name)
        .map((finding) => ({ file: formatPath(file.path, context), finding })),
    );
  } finally {
    rmSync(base, { recursive: true });
  }
}

function inputBlocks(example: RuleExample): string[] {
  return Object.entries(filesOf(example)).map(([name, text]) => {
    if (text === '') return `${code(name)} exists.`;
    const remarks = [
      text.startsWith('\uFEFF') && 'with a byte order mark',
      text.includes('\r\n') && 'with CRLF line ends',
      example.notExecutable?.includes(name) && 'with no run bit',
    ];
    const body = text.replace(/\uFEFF|\r/g, '').trimEnd();
    const fence = `<!-- prettier-ignore -->\n\`\`\`${/\.(\w+)$/.exec(name)?.[1] ?? ''}`;
    return `${[code(name), ...remarks.filter(Boolean)].join(', ')}:\n\n${fence}\n${body}\n\`\`\``;
  });
}

function outputBlock({ platform, agyVersion }: RuleExample, shown: readonly Shown[]): string {
  const options = [platform && `--platform ${platform}`, agyVersion && `--agy ${agyVersion}`];
  const lines = shown.flatMap(({ file, finding }) => findingLines(file, finding, 94));
  const command = ['$ hookbench check', ...options.filter(Boolean)].join(' ');
  return ['```text', command, ...lines.map(stripVTControlCharacters), '```'].join('\n');
}

async function describe(rule: RuleInfo): Promise<{ row: string[]; section: string[] }> {
  const { name, summary, doc, example } = rule;
  const hasExample = Object.keys(filesOf(example)).length > 0;
  const shown = hasExample ? await findingsFor(rule) : [];
  if (hasExample && shown.length === 0) throw new Error(`The example of ${name} draws no finding`);
  const fixes = shown.flatMap(({ finding }) => finding.fixes);
  const fix = fixes.some(({ isSafe }) => isSafe)
    ? code('--fix')
    : fixes.length > 0
      ? 'quick fix'
      : '';
  const owners = SYSTEMS.filter(({ rules }) => rules?.includes(rule)).map(({ title }) => title);
  return {
    row: [`[${name}](#${name})`, summary, owners.join(', ') || 'all', fix],
    section: [
      `## ${name}`,
      `${summary}. ${doc}`,
      ...inputBlocks(example),
      ...(hasExample ? [outputBlock(example, shown)] : []),
    ],
  };
}

export async function generate(): Promise<Record<string, string>> {
  const rules = await Promise.all(getAllRules().map(describe));
  const sections = [
    '<!-- Generated from the rules in src/engine by "npm run generate". The output is real. -->',
    '# Rules',
    INTRODUCTION,
    table(
      ['Rule', 'Catches', 'For', "The example's fix"],
      rules.map(({ row }) => row),
    ),
    ...rules.flatMap(({ section }) => section),
  ];
  return { 'docs/rules.md': `${sections.join('\n\n')}\n` };
}
