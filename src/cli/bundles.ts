import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

// Compiling its own code is a third of a short command's time. So the build keeps the bytecode of
// one run, and `loadBundle` stands in for `require`, which on Node 20 can't be given any.

interface Bundle {
  script: Script;
  exports: unknown;
}

/** Bytecode suits only the Node that made it. Any other finds no such folder, and compiles. */
const BYTECODE = join(
  __dirname,
  'bytecode',
  `${process.version}-${process.platform}-${process.arch}`,
);

const bundles = new Map<string, Bundle>();

/** A relative name is a file of `dist/`, and any other is one of Node's own modules. */
export function loadBundle(name: string): unknown {
  if (!name.startsWith('./')) return module.require(name);
  const known = bundles.get(name);
  if (known) return known.exports;

  const filename = join(__dirname, name);
  const text = readFileSync(filename, 'utf8');
  const script = new Script(`(function (module, require, __filename, __dirname) {${text}\n})`, {
    filename,
    cachedData: existsSync(bytecodeOf(name)) ? readFileSync(bytecodeOf(name)) : undefined,
  });
  const bundle = { script, exports: {} };
  bundles.set(name, bundle);
  script.runInThisContext()(bundle, loadBundle, filename, __dirname);
  return bundle.exports;
}

/** Keeps what this process has compiled so far, for later ones. */
export function saveBytecode(): void {
  mkdirSync(BYTECODE, { recursive: true });
  for (const [name, { script }] of bundles) {
    writeFileSync(bytecodeOf(name), script.createCachedData());
  }
}

function bytecodeOf(name: string): string {
  return join(BYTECODE, `${name}.bin`);
}
