// The messages between the extension and the import's preview page.
import type { Tone } from '../../engine/index';

export interface ItemView {
  title: string;
  /** When it runs, or what kind of part it is. */
  subtitle: string;
  command: string | null;
  notes: string[];
}

/** The hooks and parts that fare alike. */
export interface SectionView {
  title: string;
  explanation: string;
  tone: Tone;
  /** The name of a codicon. */
  icon: string;
  items: ItemView[];
}

export interface PreviewState {
  title: string;
  source: string;
  target: string;
  summary: string;
  /** Which files would change. */
  changes: string;
  sections: SectionView[];
  warnings: string[];
  canImport: boolean;
  canGoGlobal: boolean;
}

export type PreviewRequest = 'import' | 'global' | 'diff' | 'cancel';
