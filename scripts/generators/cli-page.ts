import type { Command } from 'commander';
import { contributes } from '../../package.json';
import { loadCommands } from '../../src/cli/commands/index';
import { createProgram } from '../../src/cli/program';
import { code, fillPage, table } from '../markdown';

interface Setting {
  default: unknown;
  description?: string;
  markdownDescription?: string;
  enum?: string[];
  enumDescriptions?: string[];
}

function describeSetting(setting: Setting): string {
  const choices = (setting.enum ?? []).map(
    (value, at) => `${code(value)}: ${setting.enumDescriptions?.[at] ?? ''}`,
  );
  return [setting.markdownDescription ?? setting.description, ...choices].join(' ');
}

function describeCommand(command: Command, parents: string): string[] {
  const name = `${parents} ${command.name()}`;
  const rows = [
    ...command.registeredArguments.map((argument) => [code(argument.name()), argument.description]),
    ...command.options.map((option) => [
      code(option.flags),
      command.createHelp().optionDescription(option),
    ]),
  ];
  const description = command.description().replace(/^./, (first) => first.toUpperCase());
  return [
    `### ${code(`${name} ${command.usage()}`.replace(' [options]', ''))}`,
    `${description}.`,
    ...(rows.length > 0 ? [rows.map(([term, meaning]) => `- ${term}: ${meaning}`).join('\n')] : []),
    ...command.commands.flatMap((child) => describeCommand(child, name)),
  ];
}

function describePaletteEntry(id: string): string {
  const entry = contributes.menus.commandPalette.find(({ command }) => command === id);
  if (!entry) return 'yes';
  return entry.when === 'false' ? 'no' : 'when it applies';
}

export async function generate(): Promise<Record<string, string>> {
  const settings = Object.entries<Setting>(contributes.configuration.properties);
  return fillPage('docs/reference/cli.md', [
    '## Each command',
    ...createProgram(await loadCommands()).commands.flatMap((command) =>
      describeCommand(command, 'hookbench'),
    ),
    '## Settings',
    table(
      ['Setting', 'Default', 'Meaning'],
      settings.map(([name, setting]) => [
        code(name),
        code(JSON.stringify(setting.default)),
        describeSetting(setting),
      ]),
    ),
    '## Editor commands',
    'The palette lists these under **Hooks:**, and their ids are for key bindings. Those that are not in the palette are on the row or view that they act on.',
    table(
      ['Title', 'Id', 'In the palette'],
      contributes.commands.map(({ title, command }) => [
        title,
        code(command),
        describePaletteEntry(command),
      ]),
    ),
  ]);
}
