// Rewrites PowerShell and cmd.exe text as sh, so that one parser serves all three. It keeps the
// commands and their words, which is all that the rules ask about, and not the control flow.

const VARIABLES: Readonly<Record<string, string>> = {
  userprofile: '${HOME}',
  home: '${HOME}',
  temp: '${TMPDIR}',
  tmp: '${TMPDIR}',
  pwd: '${PWD}',
  cd: '${PWD}',
  appdata: '${HOME}/AppData/Roaming',
  localappdata: '${HOME}/AppData/Local',
  systemroot: 'C:/Windows',
  windir: 'C:/Windows',
  systemdrive: 'C:',
  profile: '${HOME}/Documents/PowerShell/profile.ps1',
  false: 'false',
  true: 'true',
  null: '/dev/null',
};

const TOKEN =
  /'[^']*'|"(?:`.|[^"])*"|`\r?\n|`.|\$(?:env:)?(\w+)\s*=(?!=)\s*|\$(?:env:)?\w+|%\w+%|(?<=^|[;|{(\n]\s{0,9})&(?!&)|\$?\(|[{},\\]/gis;

export function rewriteWindowsCommand(text: string): string {
  return text.replace(TOKEN, (token, assigned?: string) => {
    if (assigned) return `${assigned}=`;
    if (token.startsWith("'")) return token.replaceAll('\\', '/');
    if (token.startsWith('`')) return token.endsWith('\n') ? ' ' : `\\${token[1]}`;
    if (token.endsWith('(')) return '$(';
    if (/^[{}]$/.test(token)) return '\n';
    if (/^[&,]$/.test(token)) return ' ';
    return token
      .replaceAll('\\', '/')
      .replaceAll('`', '\\')
      .replace(/\$(?:env:)?(\w+)|%(\w+)%/gi, (_, powershell?: string, cmd?: string) => {
        const name = (powershell ?? cmd) as string;
        const key = name.toLowerCase();
        return Object.hasOwn(VARIABLES, key) ? (VARIABLES[key] as string) : `\${${name}}`;
      });
  });
}
