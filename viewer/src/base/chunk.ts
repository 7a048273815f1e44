// Decodes chunks: the compressed tables of numbers that `crates/cairnsim-view/src/chunk.rs` writes.

import { unzlibSync } from "fflate";
import type { Chunk, Series, Triple } from "./data";

export class Table {
  readonly rows: number;
  readonly time: number;
  readonly keys: Uint32Array;
  readonly #names: string[];
  readonly #values: Float32Array;

  constructor({ rows, time, columns, data }: Chunk) {
    const text = atob(data);
    const packed = new Uint8Array(text.length);
    for (let k = 0; k < text.length; k++) packed[k] = text.charCodeAt(k);
    const planes = unzlibSync(packed);
    const words = new Uint32Array(rows * (columns.length + 1));
    for (let byte = 0; byte < 4; byte++) {
      const plane = planes.subarray(byte * words.length);
      for (let k = 0; k < words.length; k++) words[k] = at(words, k) | (at(plane, k) << (8 * byte));
    }
    for (let row = 1; row < rows; row++) words[row] = at(words, row) + at(words, row - 1);
    this.rows = rows;
    this.time = time;
    this.keys = words.subarray(0, rows);
    this.#names = columns;
    this.#values = new Float32Array(words.buffer, 4 * rows);
  }

  /** The values of a column, or an empty array if the table has no such column. */
  column(name: string): Float32Array {
    const start = this.#names.indexOf(name) * this.rows;
    return start < 0 ? new Float32Array() : this.#values.subarray(start, start + this.rows);
  }

  /** The double-precision numbers whose bits the columns `low` and `high` hold, 32 in each. */
  doubles(): Float64Array {
    const [low = [], high = []] = ["low", "high"].map((name) => {
      const { buffer, byteOffset, length } = this.column(name);
      return new Uint32Array(buffer, byteOffset, length);
    });
    const bits = new DataView(new ArrayBuffer(8));
    return Float64Array.from(this.keys, (_, row) => {
      bits.setUint32(0, at(high, row));
      bits.setUint32(4, at(low, row));
      return bits.getFloat64(0);
    });
  }

  /** A function that reads a vector from the three columns named `prefix` followed by `x`, `y` and `z`. */
  vectors(prefix: string): (row: number) => Triple {
    const x = this.column(`${prefix}x`);
    const y = this.column(`${prefix}y`);
    const z = this.column(`${prefix}z`);
    return (row) => [at(x, row), at(y, row), at(z, row)];
  }
}

export type Columns = Map<string, Float64Array>;

/** Decodes a table of results, and adds back the offset of each column. */
export function columnsOf(series: Series): Columns {
  const table = new Table(series);
  const whole = (name: string, k: number): Float64Array =>
    Float64Array.from(table.column(name), (value) => value + at(series.offsets, k));
  return new Map(series.columns.map((name, k) => [name, whole(name, k)]));
}

/** `values[index]`, or zero if the index is out of range. */
export function at(values: ArrayLike<number>, index: number): number {
  return values[index] ?? 0;
}
