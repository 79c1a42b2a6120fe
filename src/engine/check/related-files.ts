// Picks the files that an edit to one hook file can affect, so that fixing each of many plugins
// doesn't load all the others again.
import { memoizeByObject } from '../model/context';
import type { HookFile } from '../model/hook';

/** Plugins bear on other files only through the names of their hooks. */
class RelatedFiles {
  private readonly ranks: Map<string, number>;
  private readonly outsidePlugins: HookFile[];
  /** For each name, the first plugin that has it, and those in which it is in effect. */
  private readonly byName = new Map<string, HookFile[]>();

  constructor(files: readonly HookFile[]) {
    this.ranks = new Map(files.map(({ path }, rank) => [path, rank]));
    this.outsidePlugins = files.filter(({ scope }) => scope !== 'plugin');
    files.forEach((file) => this.add(file));
  }

  /** Takes note of a file's hooks, as they are now. */
  add(file: HookFile): void {
    if (file.scope !== 'plugin') return;
    for (const { name, state } of file.hooks) {
      const holders = this.byName.get(name);
      if (!holders) this.byName.set(name, [file]);
      else if (state === 'active' || state === 'disabled') holders.push(file);
    }
  }

  /** The file and those related to it, if it has hooks of these names, in order of precedence. */
  select(file: HookFile, names: Iterable<string>): HookFile[] {
    const namesakes = [...names].flatMap((name) => this.byName.get(name) ?? []);
    const byPath = new Map([...this.outsidePlugins, ...namesakes, file].map((it) => [it.path, it]));
    const getRank = ({ path }: HookFile): number => this.ranks.get(path) ?? 0;
    return [...byPath.values()]
      .filter(({ system }) => system === file.system)
      .sort((a, b) => getRank(a) - getRank(b));
  }
}

export const getRelatedFiles = memoizeByObject(
  (files: readonly HookFile[]) => new RelatedFiles(files),
);
