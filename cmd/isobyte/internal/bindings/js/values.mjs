// How numbers, vectors and structs lie in JavaScript's arrays.
import { bytesOf, refusal } from "./runtime.mjs";

/** @typedef {keyof typeof arrayTypes} Lane */
/** @typedef {{name: string, offset: number, lengths: number[], type: Type}} Field */
/** @typedef {{name: string, bytes: number} & ({lane: Lane, lanes: number} | {fields: Field[]})} Type */

/** Floats of 16 bits travel as their bits. */
export const arrayTypes = {
  bytes: Uint8Array,
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  f16: Uint16Array,
  bf16: Uint16Array,
  bool: Uint32Array,
  u32: Uint32Array,
  i32: Int32Array,
  f32: Float32Array,
  u64: BigUint64Array,
  i64: BigInt64Array,
};

/** Names a value's kind, the same for arrays from other frames and workers. @param {unknown} value */
export const kindOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/**
 * Writes a value at the start of some bytes, or refuses one that the type cannot hold.
 * @param {string} what @param {Type} type @param {number[]} lengths @param {unknown} value @param {Uint8Array} to
 */
export function write(what, type, lengths, value, to) {
  if (lengths.length > 0) {
    const [count, ...inner] = lengths;
    const items = /** @type {ArrayLike<unknown>} */ (value);
    if (!(Array.isArray(value) || ArrayBuffer.isView(value)) || items.length !== count) {
      throw refusal(`${what} is no array of ${count}`, `pass an array of ${count}`);
    }
    for (let i = 0; i < count; i++) write(`${what}[${i}]`, type, inner, items[i], to.subarray(i * sizeOf(type, inner)));
  } else if ("fields" in type) {
    if (typeof value !== "object" || value === null) throw refusal(`${what} is no object`, `pass the fields of ${type.name}`);
    for (const field of type.fields) {
      write(`${what}.${field.name}`, field.type, field.lengths, Reflect.get(value, field.name), to.subarray(field.offset));
    }
  } else if (type.lanes > 1) {
    write(what, laneOf(type), [type.lanes], value, to);
  } else {
    to.set(encode(what, type.lane, value));
  }
}

/** @param {Type} type @param {number[]} lengths @param {Uint8Array} from @returns {unknown} */
function read(type, lengths, from) {
  if (lengths.length > 0) {
    const [count, ...inner] = lengths;
    return Array.from({ length: count }, (_, i) => read(type, inner, from.subarray(i * sizeOf(type, inner))));
  }
  if ("fields" in type) {
    return Object.fromEntries(type.fields.map((field) => [field.name, read(field.type, field.lengths, from.subarray(field.offset))]));
  }
  if (type.lanes > 1) return read(laneOf(type), [type.lanes], from);
  return new arrayTypes[type.lane](from.slice(0, type.bytes).buffer)[0];
}

/** @param {Type} type @param {number[]} lengths */
const sizeOf = (type, lengths) => lengths.reduce((size, count) => size * count, type.bytes);

/** @param {Type & {lane: Lane, lanes: number}} vector */
const laneOf = (vector) => ({ ...vector, lanes: 1, bytes: vector.bytes / vector.lanes });

/** @param {string} what @param {Lane} lane @param {unknown} value */
function encode(what, lane, value) {
  const held = new arrayTypes[lane](1);
  const wanted = lane === "bool" ? "boolean" : typeof held[0];
  if (typeof value !== wanted) throw refusal(`${what} is of type ${typeof value}, and holds ${lane}`, `pass a ${wanted}`);
  Reflect.set(held, 0, value);
  const fits = lane === "f32" ? Number.isFinite(held[0]) === Number.isFinite(value) : lane === "bool" || held[0] === value;
  if (!fits) throw refusal(`${what} is ${value}, which is no ${lane}`, `pass a value that ${lane} can hold`);
  return bytesOf(held);
}

/** The base of each struct's array. */
export class StructArray {
  /** @param {Type} type @param {number | ArrayBufferView} from a count of zeroed structs, or memory to use in place */
  constructor(type, from) {
    if (typeof from === "number" ? !Number.isSafeInteger(from) || from < 0 : !ArrayBuffer.isView(from)) {
      throw refusal(`an array of ${type.name} cannot be made from that ${kindOf(from)}`, "pass a count or a typed array");
    }
    this.type = type;
    this.bytes = typeof from === "number" ? new Uint8Array(from * type.bytes) : bytesOf(from);
    this.length = this.bytes.length / type.bytes;
    if (!Number.isInteger(this.length)) {
      throw refusal(`${this.bytes.length} bytes are no whole number of ${type.name}`, `give ${type.bytes} bytes for each`);
    }
  }

  /** @param {number} index */
  get(index) {
    return read(this.type, [], this.#at(index));
  }

  /** @param {number} index @param {unknown} value */
  set(index, value) {
    // A value that is refused changes nothing.
    const changed = this.#at(index).slice();
    write(this.type.name, this.type, [], value, changed);
    this.#at(index).set(changed);
  }

  /** @param {number} index */
  #at(index) {
    if (!Number.isInteger(index) || index < 0 || index >= this.length) throw new RangeError(`${index} is no index of ${this.length} structs`);
    return this.bytes.subarray(index * this.type.bytes, (index + 1) * this.type.bytes);
  }
}
