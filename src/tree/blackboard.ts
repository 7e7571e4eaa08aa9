export type Value = boolean | number | string;

export interface Cell {
  value: Value;
}

/** An agent's memory. Nodes look their cell up once, so a tick never searches by key. */
export class Blackboard {
  readonly #cells = new Map<string, Cell>();

  /** A key that was never written holds `false`. */
  cell(key: string): Cell {
    let cell = this.#cells.get(key);
    if (!cell) this.#cells.set(key, (cell = { value: false }));
    return cell;
  }

  /** Shows one of the host's own fields under `key`, read-only. */
  expose(key: string, read: () => Value): void {
    this.#cells.set(key, new FieldCell(read));
  }

  entries(): [string, Value][] {
    return [...this.#cells].map(([key, cell]) => [key, cell.value]);
  }
}

class FieldCell implements Cell {
  readonly #read: () => Value;

  constructor(read: () => Value) {
    this.#read = read;
  }

  get value(): Value {
    return this.#read();
  }
}
