import type { HookSet, Finding, Scope, Span } from '../../engine/index';

export type RowKind = 'scope' | 'file' | 'failure' | 'hook' | 'handler' | 'group' | 'unchecked';

/** One line of the Hooks view, as plain data. A menu's command receives it as its argument. */
export interface Row {
  kind: RowKind;
  /** Identifies it among its siblings, so that it stays collapsed or selected across changes. */
  key: string;
  label: string;
  /** The parts of the dim text after the label. */
  description: string[];
  /** Paragraphs of plain text. */
  tooltip: string[];
  /** A codicon's name, and a theme colour's id. */
  icon: { name: string; color?: string };
  /** Null where there is no checkbox. */
  checked: boolean | null;
  /** The commands that ticking and unticking run, without `hookbench.`. */
  checkboxCommands: { on: string; off: string } | null;
  /** Whether it is dimmed, because it doesn't run. */
  isInactive: boolean;
  isExpanded: boolean;
  findings: Finding[];
  system: string | null;
  scope: Scope | null;
  /** The hook file's path. */
  file: string | null;
  /** For an `unchecked` row: the file that a click opens. No command may take it for a hook file. */
  uncheckedFile?: string;
  /** The hook's name. */
  hook: string | null;
  event: string | null;
  handlerId: string | null;
  /** The part of `file` that a click reveals. */
  span: Span | null;
  /**
   * The kind, then each command that the row offers, without `hookbench.` and between semicolons.
   * A menu tests one as `viewItem =~ /;renameHook;/`.
   */
  contextValue: string;
  children: Row[];
}

export interface TreeInput {
  set: HookSet;
  /** By file path, from the checker and from probes. */
  findings: ReadonlyMap<string, readonly Finding[]>;
}

/** Builds the top rows. A layout can reuse `createHandlerRow` and the like from tree-model.ts. */
export type TreeLayout = (input: TreeInput) => Row[];

export type RowDecorator = (row: Row) => { description?: string; tooltip?: string } | null;

export function toContextValue(kind: RowKind, offers: Record<string, boolean> = {}): string {
  return `;${[kind, ...Object.keys(offers).filter((command) => offers[command])].join(';')};`;
}

export function createRow(fields: Pick<Row, 'kind' | 'label' | 'icon'> & Partial<Row>): Row {
  return {
    key: fields.label,
    description: [],
    tooltip: [],
    checked: null,
    checkboxCommands: null,
    isInactive: false,
    isExpanded: true,
    findings: [],
    system: null,
    scope: null,
    file: null,
    hook: null,
    event: null,
    handlerId: null,
    span: null,
    contextValue: toContextValue(fields.kind),
    children: [],
    ...fields,
  };
}
