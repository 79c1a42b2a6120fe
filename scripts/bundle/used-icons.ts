import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import subsetFont from 'subset-font';

const CODICONS = 'node_modules/@vscode/codicons/dist/codicon.css';
const ICON_RULE = /^\.codicon-([\w-]+):before \{ content: "\\(\w+)" \}\n/gm;

/** Keeps only the codicons whose names the panels' code has in quotes, which saves 60 KB. */
export function usedIcons(): Plugin {
  const source = ['src/webview', 'src/extension']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.ts'))
        .map((name) => readFileSync(join(folder, name), 'utf8')),
    )
    .join('\n');
  let characters = '';
  const css = readFileSync(CODICONS, 'utf8').replace(
    ICON_RULE,
    (rule, name: string, hex: string) => {
      if (!source.includes(`'${name}'`)) return '';
      characters += String.fromCodePoint(parseInt(hex, 16));
      return rule;
    },
  );
  return {
    name: 'used-icons',
    setup(bundler): void {
      bundler.onLoad({ filter: /codicon\.css$/ }, () => ({ contents: css, loader: 'css' }));
      bundler.onLoad({ filter: /codicon\.ttf$/ }, async ({ path }) => ({
        contents: await subsetFont(readFileSync(path), characters),
        loader: 'file',
      }));
    },
  };
}
