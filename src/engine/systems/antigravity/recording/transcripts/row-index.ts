const FIELDS = 3;

/** Where each row of a transcript lies. It is one typed array, since there can be a million rows. */
export class RowIndex {
  private cells = new Float64Array(FIELDS * 1024);
  private size = 0;

  add(step: number, offset: number, length: number): void {
    if (this.size * FIELDS === this.cells.length) {
      const grown = new Float64Array(this.cells.length * 2);
      grown.set(this.cells);
      this.cells = grown;
    }
    this.cells.set([step, offset, length], this.size++ * FIELDS);
  }

  /** By step, and those of one step in the order of the file. */
  *inOrder(): Generator<[offset: number, length: number]> {
    const cell = (row: number, field: number): number => this.cells[row * FIELDS + field] ?? 0;
    const rows = new Uint32Array(this.size).map((_, row) => row);
    rows.sort((a, b) => cell(a, 0) - cell(b, 0) || a - b);
    for (const row of rows) yield [cell(row, 1), cell(row, 2)];
  }
}
