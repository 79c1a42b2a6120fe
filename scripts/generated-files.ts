import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { format, getFileInfo, resolveConfig } from 'prettier';

/** Gives the text of each file that it makes, by its path in the repository. */
export type Generator = () => Record<string, string> | Promise<Record<string, string>>;

const FOLDER = join(__dirname, 'generators');

/** Runs the `generate` of every module in `generators/`. */
export async function generateFiles(): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const name of readdirSync(FOLDER).filter((entry) => entry.endsWith('.ts'))) {
    const module = (await import(pathToFileURL(join(FOLDER, name)).href)) as {
      generate: Generator;
    };
    for (const [path, text] of Object.entries(await module.generate())) {
      files.set(path, await formatFile(path, text));
    }
  }
  return files;
}

export async function formatFile(filepath: string, text: string): Promise<string> {
  const { ignored, inferredParser } = await getFileInfo(filepath, {
    ignorePath: '.prettierignore',
  });
  if (ignored || !inferredParser) return text;
  return format(text, { ...(await resolveConfig(filepath)), filepath });
}
