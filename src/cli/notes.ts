import { createNote, RECORD_OVER_LIMIT, type Note } from '../engine/index';
import { printError } from './output';

const MAX_NOTES = 200;

/** Collects the notes on skipped records, up to a limit, so that a bad file can't flood the terminal. */
export class NoteLog {
  private readonly kept: Note[] = [];
  private total = 0;
  private printed = 0;

  add(note: Note): void {
    if (this.total++ < MAX_NOTES) this.kept.push(note);
  }

  /** Prints those that have not been printed, on stderr. */
  flush(): void {
    if (this.printed === this.kept.length) return;
    for (const { text } of this.kept.slice(this.printed)) printError(text);
    this.printed = this.kept.length;
  }

  /** Prints the rest, and returns them all. */
  finish(): Note[] {
    if (this.total > MAX_NOTES) {
      const text = `${this.total - MAX_NOTES} more records were skipped.`;
      this.kept.push(createNote('warning', 'more-skipped', text));
    }
    this.flush();
    return this.kept;
  }

  /** One line for them all, which names an exceeded limit if there was one. Null without notes. */
  summarize(): string | null {
    const first = this.kept.find(({ code }) => code === RECORD_OVER_LIMIT) ?? this.kept[0];
    if (!first) return null;
    return this.total > 1 ? `${first.text} (${this.total - 1} more skipped.)` : first.text;
  }
}

/** In JSON output, a note is its text. */
export function toNoteTexts(notes: readonly Note[]): string[] {
  return notes.map(({ text }) => text);
}
