import { wrapText } from '../../../text/format';
import { describeRequiredVersion, readRecipeFile, type Recipe } from './catalog';

// Bundles a recipe and the shared parts that it imports into one standalone script. The script
// holds the options, the hook, the parts, and the line that starts it, in that order.

export type ScriptOptions = Record<string, string | readonly string[]>;

const IMPORT = /^import \{([^}]+)\} from '([^']+)';\n/gm;
const PART = /^\.[./]*(?:parts\/)?(.+)$/;
const WIDTH = 97;

interface Dependencies {
  /** The names taken from each of Node's modules. */
  imports: Map<string, Set<string>>;
  parts: Map<string, string>;
}

export function buildScript(recipe: Recipe, options: ScriptOptions = {}): string {
  const dependencies: Dependencies = { imports: new Map(), parts: new Map() };
  const source = inlineImports(readRecipeFile(recipe.name, 'hook.mjs'), dependencies);
  const start = source.lastIndexOf('await runHook(');
  const imports = [...dependencies.imports]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([module, names]) => `import { ${[...names].sort().join(', ')} } from '${module}';`);
  const sections = [
    createHeader(recipe),
    imports.join('\n'),
    applyOptions(source.slice(0, start).trim(), options),
    '// Helpers',
    ...dependencies.parts.values(),
    source.slice(start),
  ];
  return `${sections.join('\n\n')}\n`;
}

function inlineImports(source: string, dependencies: Dependencies): string {
  for (const [, list = '', module = ''] of source.matchAll(IMPORT)) {
    const part = PART.exec(module)?.[1];
    if (part === undefined) {
      const names = list.split(',').flatMap((name) => name.trim() || []);
      dependencies.imports.set(
        module,
        new Set([...(dependencies.imports.get(module) ?? []), ...names]),
      );
    } else if (!dependencies.parts.has(part)) {
      dependencies.parts.set(part, inlineImports(readRecipeFile('parts', part), dependencies));
    }
  }
  return source
    .replace(IMPORT, '')
    .replace(/^export /gm, '')
    .trim();
}

/** JSON is a JavaScript literal, so no value can break out of its line. */
function applyOptions(source: string, options: ScriptOptions): string {
  return source.replace(/^const (\w+) = .*;$/gm, (line, name: string) =>
    Object.hasOwn(options, name) ? `const ${name} = ${JSON.stringify(options[name])};` : line,
  );
}

function createHeader(recipe: Recipe): string {
  const paragraphs = [
    `${recipe.name}: ${recipe.summary}.`,
    recipe.details,
    `It can't catch: ${recipe.misses}`,
    `It needs Node 20 and ${describeRequiredVersion(recipe)}. This file is yours to change; its tests are in the hook-tests folder.`,
  ];
  return paragraphs
    .map((text) =>
      wrapText(text, WIDTH)
        .map((line) => `// ${line}`)
        .join('\n'),
    )
    .join('\n//\n');
}
