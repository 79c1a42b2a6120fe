// What a shell remembers from one command to the next.
import type { Function as FunctionNode } from 'unbash';
import type { Command, Location } from './command';

export interface Variable {
  /** An array, or a loop too long to follow, has several. */
  values: readonly string[];
  /** The commands whose output it holds. */
  sources: readonly Command[];
}

export class Scope {
  previousFolder: string;
  private readonly variables = new Map<string, Variable>();
  private readonly functions = new Map<string, FunctionNode>();

  constructor(
    public folder: string,
    readonly location: Location,
    private readonly parent: Scope | null = null,
  ) {
    this.previousFolder = folder;
  }

  /** A subshell sees this one's variables, and keeps its own changes to itself. */
  fork(): Scope {
    return new Scope(this.folder, this.location, this);
  }

  get(name: string): Variable | undefined {
    if (name === 'PWD') return { values: [this.folder], sources: [] };
    if (name === 'OLDPWD') return { values: [this.previousFolder], sources: [] };
    return this.variables.get(name) ?? this.parent?.get(name);
  }

  set(name: string, values: readonly string[], sources: readonly Command[] = []): void {
    this.variables.set(name, { values, sources });
  }

  setArguments(args: readonly string[]): void {
    for (const name of ['@', '*']) this.set(name, args);
    for (let at = 0; at < 9; at++) this.set(String(at + 1), [args[at] ?? '']);
  }

  getFunction(name: string): FunctionNode | undefined {
    return this.functions.get(name) ?? this.parent?.getFunction(name);
  }

  setFunction(node: FunctionNode): void {
    this.functions.set(node.name.value, node);
  }
}
