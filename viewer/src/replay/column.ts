// A column: a named value that each body carries, and that may change from frame to frame.
// `crates/cairnsim-view/src/columns.rs` says how a replay records it.

import { at, Table } from "../base/chunk";
import type { Chunk, Label } from "../base/data";

/** The most categories that a legend lists. A column with more distinct values gets a colour scale. */
export const MAX_CATEGORIES = 12;

export class Column {
  readonly name: string;
  readonly unit: string;
  /** The least and the greatest finite value of a dynamic body, in the chunks decoded so far. */
  readonly range: [number, number] = [Infinity, -Infinity];
  /** Whether all of those values are integers. */
  isInteger = true;
  /** The distinct ones among those values, until there are more than `MAX_CATEGORIES`. */
  readonly #distinct = new Set<number>();
  /** The time of the first frame that has this column. */
  readonly #since: number;
  readonly #isDynamic: (id: number) => boolean;
  /** The value with which each body first appeared, by id. */
  readonly #first = new Map<number, number>();
  /** The chunk of changes that was decoded last: its time, and its values by id. */
  #changes = { time: Number.NaN, values: new Map<number, number>() };

  constructor({ name, unit }: Label, since: number, isDynamic: (id: number) => boolean) {
    this.name = name;
    this.unit = unit;
    this.#since = since;
    this.#isDynamic = isDynamic;
  }

  /** The distinct values in rising order, if they are a few integers with no unit, and so label groups. Else null. */
  get categories(): number[] | null {
    const isLabel = this.isInteger && !this.unit && this.#distinct.size <= MAX_CATEGORIES;
    return isLabel ? [...this.#distinct].sort((a, b) => a - b) : null;
  }

  /** Takes in a chunk of kind `values`. */
  addFirstValues(chunk: Chunk): void {
    this.#decode(chunk, this.#first);
  }

  /** Decodes a chunk of kind `changes`, which widens `range`, and returns its values by id. */
  include(changes: Chunk): Map<number, number> {
    if (changes.time !== this.#changes.time) {
      this.#changes = { time: changes.time, values: this.#decode(changes, new Map()) };
    }
    return this.#changes.values;
  }

  /**
   * A function from a body's id to its value in the frame at `time`, given that frame's latest changes of this column.
   * It returns NaN for a frame from before the column existed.
   */
  valuesAt(time: number, changes: Chunk | undefined): (id: number) => number {
    if (time < this.#since) return () => Number.NaN;
    const changed = changes && this.include(changes);
    return (id) => changed?.get(id) ?? this.#first.get(id) ?? Number.NaN;
  }

  #decode(chunk: Chunk, byId: Map<number, number>): Map<number, number> {
    const table = new Table(chunk);
    const values = table.doubles();
    table.keys.forEach((id, row) => {
      const value = at(values, row);
      byId.set(id, value);
      if (!Number.isFinite(value) || !this.#isDynamic(id)) return;
      this.range[0] = Math.min(this.range[0], value);
      this.range[1] = Math.max(this.range[1], value);
      this.isInteger &&= Number.isSafeInteger(value);
      if (this.#distinct.size <= MAX_CATEGORIES) this.#distinct.add(value);
    });
    return byId;
  }
}
