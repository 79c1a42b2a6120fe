import { wrapText } from '../../../text/format';
import { describeRequiredVersion, readRecipeFile, type Recipe } from './catalog';

// A recipe's source imports the parts that recipes share. The user gets one file, which needs
// nothing beside it: the options, the hook, the parts that it uses, and the line that starts it.

export type ScriptOptions = Record<string, string | readonly string[]>;

const IMPORT = /^import \{([^}]+)\} from '([^']+)';\n/gm;
const PART = /^\.[./]*(?:parts\/)?(.+)$/;
const WIDTH = 97;

interface Pieces {
  /** The names taken from each of Node's modules. */
  imports: Map<string, Set<string>>;
  parts: Map<string, string>;
}

export function scriptOf(recipe: Recipe, options: ScriptOptions = {}): string {
  const pieces: Pieces = { imports: new Map(), parts: new Map() };
  const source = withoutImports(readRecipeFile(recipe.name, 'hook.mjs'), pieces);
  const start = source.lastIndexOf('await runHook(');
  const imports = [...pieces.imports]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([module, names]) => `import { ${[...names].sort().join(', ')} } from '${module}';`);
  const sections = [
    headerOf(recipe),
    imports.join('\n'),
    withOptions(source.slice(0, start).trim(), options),
    '// Helpers',
    ...pieces.parts.values(),
    source.slice(start),
  ];
  return `${sections.join('\n\n')}\n`;
}

function withoutImports(source: string, pieces: Pieces): string {
  for (const [, list = '', module = ''] of source.matchAll(IMPORT)) {
    const part = PART.exec(module)?.[1];
    if (part === undefined) {
      const names = list.split(',').flatMap((name) => name.trim() || []);
      pieces.imports.set(module, new Set([...(pieces.imports.get(module) ?? []), ...names]));
    } else if (!pieces.parts.has(part)) {
      pieces.parts.set(part, withoutImports(readRecipeFile('parts', part), pieces));
    }
  }
  return source
    .replace(IMPORT, '')
    .replace(/^export /gm, '')
    .trim();
}

/** JSON is a JavaScript literal, so no value can break out of its line. */
function withOptions(source: string, options: ScriptOptions): string {
  return source.replace(/^const (\w+) = .*;$/gm, (line, name: string) =>
    Object.hasOwn(options, name) ? `const ${name} = ${JSON.stringify(options[name])};` : line,
  );
}

function headerOf(recipe: Recipe): string {
  const paragraphs = [
    `${recipe.name}: ${recipe.summary}.`,
    recipe.details,
    `It can't catch: ${recipe.misses}`,
    `It needs Node 20 and ${describeRequiredVersion(recipe)}. This file is yours to change; its tests are in hook-tests/${recipe.name}.json.`,
  ];
  return paragraphs
    .map((text) =>
      wrapText(text, WIDTH)
        .map((line) => `// ${line}`)
        .join('\n'),
    )
    .join('\n//\n');
}
