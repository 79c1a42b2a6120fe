// Suggests a lint or test command from a project's manifest, for the recipes that run one.
import { join } from 'node:path';
import { InputError } from '../../../text/errors';
import { getProperties, getString, parseJsonDocument } from '../../../text/json-document';
import { isFile } from '../../../text/paths';
import { readSource } from '../../../text/source-file';
import type { CommandKind } from './catalog';

/** A command that the project's manifest suggests. A linter's holds `{file}` or `{folder}`. */
export interface CommandSuggestion {
  command: string;
  /** The manifest's name. */
  source: string;
  /** The file extensions that a linter supports. Empty if they are unknown. */
  extensions: readonly string[];
}

interface Project {
  manifest: string;
  has(name: string): boolean;
}
type Commands = Record<CommandKind, (string | false)[]>;

const SCRIPT_FILES = '.js .jsx .mjs .cjs .ts .tsx .mts .cts'.split(' ');
const NODE_LINTERS = { eslint: 'eslint', '@biomejs/biome': 'biome lint', oxlint: 'oxlint' };
const NODE_LOCKS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun' };
const PYTHON_LINTERS = [
  { tool: 'ruff', settings: 'ruff.toml', run: 'ruff check' },
  { tool: 'flake8', settings: '.flake8', run: 'flake8' },
  { tool: 'pylint', settings: '.pylintrc', run: 'pylint' },
];
const PYTHON_LOCKS = { 'uv.lock': 'uv run ', 'poetry.lock': 'poetry run ' };

const ECOSYSTEMS = [
  { source: 'package.json', extensions: SCRIPT_FILES, commands: getNodeCommands },
  { source: 'pyproject.toml', extensions: ['.py', '.pyi'], commands: getPythonCommands },
  {
    source: 'go.mod',
    extensions: ['.go'],
    commands: (): Commands => ({ lint: ['go vet {folder}'], test: ['go test ./...'] }),
  },
  {
    source: 'Cargo.toml',
    extensions: ['.rs'],
    commands: (): Commands => ({
      lint: ['cargo clippy --quiet -- -D warnings'],
      test: ['cargo test'],
    }),
  },
];

export const MANIFESTS = ECOSYSTEMS.map(({ source }) => source);

/** Returns the most likely command first. It only reads manifests, and runs nothing. */
export function suggestCommands(kind: CommandKind, root: string): CommandSuggestion[] {
  const has = (name: string): boolean => isFile(join(root, name));
  return ECOSYSTEMS.filter(({ source }) => has(source)).flatMap(({ source, ...ecosystem }) => {
    try {
      const commands = ecosystem.commands({ manifest: readSource(join(root, source)).text, has });
      return commands[kind].flatMap((command) =>
        command ? [{ command, source, extensions: ecosystem.extensions }] : [],
      );
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

function getNodeCommands({ manifest, has }: Project): Commands {
  const sections = getProperties(parseJsonDocument(manifest).root);
  const getValue = (section: string, name: string): string | null => {
    const members = getProperties(sections.findLast(({ key }) => key === section)?.value ?? null);
    return getString(members.findLast(({ key }) => key === name)?.value);
  };
  const manager = Object.entries(NODE_LOCKS).find(([lock]) => has(lock))?.[1] ?? 'npm';
  const linters = Object.entries(NODE_LINTERS)
    .filter(([name]) => getValue('devDependencies', name) ?? getValue('dependencies', name))
    .map(([, program]) => `npx --no-install ${program} {file}`);
  const lintScript = `${manager} run lint ${manager === 'npm' ? '-- ' : ''}{file}`;
  const test = getValue('scripts', 'test');
  // `npm init` writes a test script that only fails; `bun test` would ignore the script.
  const hasTests = test !== null && !test.includes('no test specified');
  return {
    lint: [...linters, getValue('scripts', 'lint') !== null && lintScript],
    test: [hasTests && (manager === 'bun' ? 'bun run test' : `${manager} test`)],
  };
}

function getPythonCommands({ manifest, has }: Project): Commands {
  const runner = Object.entries(PYTHON_LOCKS).find(([lock]) => has(lock))?.[1] ?? '';
  const uses = (tool: string): boolean => new RegExp(`^[^#\\n]*\\b${tool}\\b`, 'm').test(manifest);
  // A project that names no linter gets the usual one, which needs no configuration.
  const named = PYTHON_LINTERS.filter(({ tool, settings }) => uses(tool) || has(settings));
  const linters = named.length > 0 ? named : PYTHON_LINTERS.slice(0, 1);
  return { lint: linters.map(({ run }) => `${runner}${run} {file}`), test: [`${runner}pytest`] };
}
