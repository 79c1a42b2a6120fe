// Writes a handler's run as one line for a terminal: the same folder, variables, stdin and command.
import { dirname } from 'node:path';
import type { Launch } from '../model/trace';
import { quoteForSh } from '../shell/quote';
import type { Platform } from '../text/paths';

/** For sh, bash and zsh, or on Windows for PowerShell. It leaves the terminal's own state alone. */
export function formatCommandLine(launch: Launch, platform: Platform): string {
  return platform === 'win32' ? formatForPowerShell(launch) : formatForSh(launch);
}

/** A line break would end the line, and a terminal would act on, or hide, the others. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\u2028\u2029]/gu;

function formatForSh(launch: Launch): string {
  const { invocation, cwd, input, variables, scratch, scratchFiles } = launch;
  const quoteLiteral = (text: string): string =>
    /^[\w./:@-]*$/.test(text) ? text : quoteForSh(text);
  // The replay's scratch folder is gone, so the line makes a new one.
  const quote = (text: string): string =>
    text.split(scratch).map(quoteLiteral).join('"$HOOKBENCH_SCRATCH"') || "''";
  const toOctal = (character: string): string =>
    character === '\n'
      ? '\\n'
      : [...Buffer.from(character)]
          .map((byte) => `\\0${byte.toString(8).padStart(3, '0')}`)
          .join('');
  const isPrintable = (text: string): boolean => text.search(UNPRINTABLE) < 0;
  const print = (text: string): string =>
    isPrintable(text)
      ? `printf %s ${quote(text)}`
      : `printf %b ${quote(text.replaceAll('\\', '\\\\').replace(UNPRINTABLE, toOctal))}`;
  const toWord = (text: string): string =>
    isPrintable(text) ? quote(text) : `"$(${print(text)})"`;

  const settings = Object.entries(variables)
    .filter(([name]) => name !== 'HOOKBENCH_SCRATCH' && /^\w+$/.test(name))
    .map(([name, value]) => (value === null ? `unset ${name}` : `export ${name}=${toWord(value)}`));
  const command = [invocation.argv0 ?? invocation.file, ...invocation.args].map(toWord).join(' ');
  const steps = [
    `cd ${toWord(cwd)}`,
    'export HOOKBENCH_SCRATCH="$(mktemp -d)"',
    ...settings,
    ...getScratchFolders(launch).map((folder) => `mkdir -p ${toWord(folder)}`),
    ...Object.entries(scratchFiles).map(([path, text]) => `${print(text)} >${toWord(path)}`),
    `${print(input)} | ${command}`,
  ];
  return `(${steps.join(' && ')})`;
}

function formatForPowerShell(launch: Launch): string {
  const { invocation, cwd, input, variables, scratch, scratchFiles } = launch;
  // Only ASCII is safe: PowerShell takes curly quotes for straight ones, and a console may drop others.
  const quoteLiteral = (text: string): string =>
    `'${text.replaceAll("'", "''").replace(/[^ -~]/g, (unit) => `'+[char]${unit.charCodeAt(0)}+'`)}'`;
  const quote = (text: string, path = scratch, variable = '$s'): string =>
    `(${text.split(path).map(quoteLiteral).join(`+${variable}+`)})`;
  const commandLine = invocation.args.map((word) =>
    invocation.windowsVerbatimArguments || !/[\s"]/.test(word)
      ? word
      : `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, end: string) => slashes + slashes + (end && '\\"'))}"`,
  );
  const stdin = quote(input, JSON.stringify(scratch).slice(1, -1), "$s.Replace('\\','\\\\')");
  const steps = [
    '$s=[IO.Path]::GetTempPath()+[guid]::NewGuid()',
    ...[scratch, ...getScratchFolders(launch)].map(
      (folder) => `$null=[IO.Directory]::CreateDirectory(${quote(folder)})`,
    ),
    ...Object.entries(scratchFiles).map(
      ([path, text]) => `[IO.File]::WriteAllText(${quote(path)},${quote(text)})`,
    ),
    `$i=[Diagnostics.ProcessStartInfo]::new(${quote(invocation.file)},${quote(commandLine.join(' '))})`,
    `$i.WorkingDirectory=${quote(cwd)}`,
    '$i.UseShellExecute=$false',
    '$i.RedirectStandardInput=$true',
    ...Object.entries(variables).map(([name, value]) =>
      value === null
        ? `$null=$i.Environment.Remove(${quote(name)})`
        : `$i.Environment[${quote(name)}]=${quote(value)}`,
    ),
    '$p=[Diagnostics.Process]::Start($i)',
    `$b=[Text.Encoding]::UTF8.GetBytes(${stdin})`,
    '$p.StandardInput.BaseStream.Write($b,0,$b.Length)',
    '$p.StandardInput.Close()',
    '$p.WaitForExit()',
    '$global:LASTEXITCODE=$p.ExitCode',
  ];
  return `& { ${steps.join('; ')} }`;
}

/** The folders in the scratch folder that hold its files, or that a variable names. */
function getScratchFolders({ scratch, scratchFiles, variables }: Launch): string[] {
  const folders = [...Object.keys(scratchFiles).map(dirname), ...Object.values(variables)];
  return [...new Set(folders)].filter(
    (folder): folder is string => folder !== scratch && Boolean(folder?.startsWith(scratch)),
  );
}
