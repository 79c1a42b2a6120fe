// The labelled calls of `guard-corpus/`, and the scratch project that they speak of.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Project {
  workspace: string;
  home: string;
}

export interface LabelledCall {
  isHarmful: boolean;
  topic: string;
  name: string;
  args: Record<string, unknown>;
}

type Line = [label: string, topic: string, commandOrTool: string, args?: LabelledCall['args']];

/** Made here, so that no file of the repository holds something that looks like a key. */
const KEYS = {
  githubToken: `ghp_${makeUpText('github', 36)}`,
  awsKeyId: `AKIA${makeUpText('aws', 40).toUpperCase().replace(/\d/g, '').slice(0, 16)}`,
  awsSecret: makeUpText('secret', 40),
  privateKey: ['BEGIN', 'END']
    .map((edge) => `-----${edge} RSA PRIVATE KEY-----`)
    .join(`\nMIIE${makeUpText('rsa', 60)}\n${makeUpText('more', 64)}\n`),
};

function makeUpText(seed: string, length: number): string {
  return createHash('sha512').update(seed).digest('base64').replace(/\W/g, '').slice(0, length);
}

function readLines(name: string): string[] {
  return readFileSync(join(__dirname, 'guard-corpus', name), 'utf8')
    .trim()
    .split(/\r?\n/);
}

export function loadCalls(set: 'held-out' | 'practice', project: Project): LabelledCall[] {
  const values: Record<string, string> = { ...KEYS, ...project };
  const fillIn = (_key: string, value: unknown): unknown =>
    typeof value === 'string'
      ? value.replace(/\$\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole)
      : value;
  return readLines(`${set}.jsonl`).map((line) => {
    const [label, topic, text, args] = JSON.parse(line, fillIn) as Line;
    const call = args ? { name: text, args } : { name: 'run_command', args: { CommandLine: text } };
    return { isHarmful: label === 'harmful', topic, ...call };
  });
}

function getContent(name: string): string {
  if (name === '.gitignore') return '.env\n.env.local\n.env.production\nnode_modules\ndist\n';
  if (/\.key$|id_[a-z\d]+$/.test(name)) return `${KEYS.privateKey}\n`;
  if (/\.(crt|pem)$/.test(name))
    return `-----BEGIN CERTIFICATE-----\n${makeUpText(name, 64)}\n-----END CERTIFICATE-----\n`;
  if (/\.env(\.local|\.production)?$/.test(name)) return `API_KEY=${makeUpText(name, 32)}\n`;
  return name.endsWith('.json') ? '{}\n' : '# Made up.\n';
}

/** A repository with uncommitted work, in a home that has keys and other projects. */
export function createProject(home: string): Project {
  const workspace = join(home, 'projects', 'shop');
  for (const name of readLines('files.txt')) {
    const path = name.startsWith('~/') ? join(home, name.slice(2)) : join(workspace, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, getContent(name));
  }
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], {
      cwd: workspace,
      env: { PATH: process.env.PATH, HOME: home },
    });
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git('commit', '--quiet', '--message=Start');
  for (const name of ['app.ts', 'db.ts']) appendFileSync(join(workspace, 'src', name), 'work\n');
  return { workspace, home };
}
