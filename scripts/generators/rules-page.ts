import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { formatFindingLines } from '../../src/cli/findings-output';
import { getProbeRules } from '../../src/engine/check/rule-names';
import {
  checkDataTargets,
  checkFile,
  createContext,
  findTargets,
  formatPath,
  getAllRules,
  SYSTEMS,
  type Finding,
  type RuleExample,
  type RuleInfo,
} from '../../src/engine/index';
import { code } from '../markdown';

/** The only programs on the examples' PATH, so that the page is the same on every machine. */
const PROGRAMS = ['sh', 'node', 'python3'];

const DEFAULT_FILE = '.agents/hooks.json';

const FIX_KINDS = ['`--fix`', 'Quick fix', 'Other'] as const;

const INTRODUCTION = `\`hookbench check\`, the Problems panel and the Hooks view report the same findings, and run no command. [Probe rules](#probe-rules) come from running your hooks. Turn any rule off in [the project file](../team.md#one-set-of-settings), with \`--ignore RULE\` or with the setting \`hookbench.ignoredRules\`.

| Severity | Means | Exit status |
| --- | --- | --- |
| error | The hook can't work on any machine. A dropped file is always an error | 1 |
| warning | It fails here or on some machines, part of it is lost, or the verdict is inferred | 1 with \`--strict\` |
| hint | Worth knowing; Problems shows it as information. Findings in a disabled or shadowed hook become hints, unless they drop the file | 0 |

\`--fix\` and "Fix all" apply only the fixes that have one right answer, and keep every other byte. With no path, \`--fix\` writes only the workspace's own \`hooks.json\`. The other fixes are quick fixes in the editor.

The rules follow \`--agy\` and \`--platform\`. Under \`win32\` a command is not parsed as sh: its script is checked only if the line is one program with its arguments. A file that you name outside the places where hooks are read is checked by its content alone, without its relative paths.

An example with no file name is \`${DEFAULT_FILE}\`, followed by what \`hookbench check\` prints for it. This list groups the rules by the fix that their example offers.`;

interface ExampleFinding {
  file: string;
  finding: Finding;
}

interface RuleEntry {
  name: string;
  systems: string;
  fixKind: (typeof FIX_KINDS)[number];
  section: string[];
}

function getExampleFiles({ files, command }: RuleExample): Record<string, string> {
  const hooks = { guard: { PreToolUse: [{ matcher: 'run_command', hooks: [{ command }] }] } };
  const all = { ...(command === undefined ? {} : { [DEFAULT_FILE]: hooks }), ...files };
  return Object.fromEntries(
    Object.entries(all).map(([name, content]) => [
      name,
      typeof content === 'string' ? content : toCompactJson(content),
    ]),
  );
}

/** Indents only two levels, which keeps an example short. The reported positions refer to this text. */
function toCompactJson(value: object): string {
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

/** Checks the example in a temporary workspace, and gives the findings of its rule. */
export async function checkExample({ name, example }: RuleInfo): Promise<ExampleFinding[]> {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'hookbench-rules-')));
  const [workspace, home, bin] = [join(base, 'app'), join(base, 'home'), join(base, 'bin')];
  const write = (path: string, text: string, mode: number): void => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
  };
  try {
    PROGRAMS.forEach((program) => write(join(bin, program), '', 0o755));
    for (const [file, text] of Object.entries(getExampleFiles(example))) {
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
    const targets = await findTargets([], context);
    const reports = [
      ...targets.opened.map(({ file, set }) => checkFile(file, set)),
      ...(await checkDataTargets(targets, context)).map(({ report }) => report),
    ];
    return reports.flatMap(({ path, findings }) =>
      findings
        .filter(({ rule }) => rule === name)
        .map((finding) => ({ file: formatPath(path, context), finding })),
    );
  } finally {
    rmSync(base, { recursive: true });
  }
}

function formatInput(example: RuleExample): string[] {
  const files = Object.entries(getExampleFiles(example));
  return files.map(([name, text]) => {
    if (text === '') return `${code(name)} exists.`;
    const traits = [
      text.startsWith('\uFEFF') && 'with a byte order mark',
      text.includes('\r\n') && 'with CRLF line ends',
      example.notExecutable?.includes(name) && 'with no run bit',
    ];
    const body = text.replace(/\uFEFF|\r/g, '').trimEnd();
    const fence = `<!-- prettier-ignore -->\n\`\`\`${/\.(\w+)$/.exec(name)?.[1] ?? ''}`;
    const caption = [code(name), ...traits.filter(Boolean)].join(', ');
    const block = `${fence}\n${body}\n\`\`\``;
    return files.length === 1 && caption === code(DEFAULT_FILE) ? block : `${caption}:\n\n${block}`;
  });
}

function formatOutput(
  { platform, agyVersion }: RuleExample,
  found: readonly ExampleFinding[],
): string {
  const options = [platform && `--platform ${platform}`, agyVersion && `--agy ${agyVersion}`];
  const lines = found.flatMap(({ file, finding }) => formatFindingLines(file, finding, 94));
  const flags = options.filter(Boolean).join(' ');
  const command = flags ? [`$ hookbench check ${flags}`] : [];
  return ['```text', ...command, ...lines.map(stripVTControlCharacters), '```'].join('\n');
}

async function describeRule(rule: RuleInfo): Promise<RuleEntry> {
  const { name, summary, doc, example } = rule;
  const hasExample = Object.keys(getExampleFiles(example)).length > 0;
  const found = hasExample ? await checkExample(rule) : [];
  if (hasExample && found.length === 0)
    throw new Error(`The example of ${name} produces no finding`);
  const fixes = found.flatMap(({ finding }) => finding.fixes);
  const unsafeKind = fixes.length > 0 ? 'Quick fix' : 'Other';
  const owners = SYSTEMS.filter(({ rules }) => rules?.includes(rule)).map(({ title }) => title);
  return {
    name,
    systems: owners.join(' and ') || 'Every system',
    fixKind: fixes.some(({ isSafe }) => isSafe) ? '`--fix`' : unsafeKind,
    section: [
      `## ${name}`,
      `${summary}. ${doc}`,
      ...formatInput(example),
      ...(hasExample ? [formatOutput(example, found)] : []),
    ],
  };
}

/** Links to every rule, by system and by how its example is fixed. */
function listRules(rules: readonly RuleEntry[]): string {
  const groups = [...new Set(rules.map(({ systems }) => systems))];
  return groups
    .flatMap((group) => [
      `- **${group}**`,
      ...FIX_KINDS.flatMap((kind) => {
        const links = rules
          .filter(({ systems, fixKind }) => systems === group && fixKind === kind)
          .map(({ name }) => `[${name}](#${name})`);
        return links.length > 0 ? [`  - ${kind}: ${links.join(', ')}`] : [];
      }),
    ])
    .join('\n');
}

export async function generate(): Promise<Record<string, string>> {
  const rules = await Promise.all(getAllRules().map(describeRule));
  const sections = [
    '<!-- Generated from the rules in src/engine by "npm run generate". The output is real. -->',
    '# Rules',
    INTRODUCTION,
    listRules(rules),
    ...rules.flatMap(({ section }) => section),
    '## Probe rules',
    '[`hookbench probe`](../testing.md#probe-hooks-without-writing-tests) reports these about a handler.',
    ...getProbeRules().flatMap(({ name, doc }) => [`### ${name}`, doc]),
  ];
  return { 'docs/reference/rules.md': `${sections.join('\n\n')}\n` };
}
