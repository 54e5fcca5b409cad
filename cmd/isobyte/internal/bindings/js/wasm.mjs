// The engine of the wasm target. It runs on the caller's thread, and needs no SharedArrayBuffer.
import { LimitError, fromBase64, roundUp } from "./runtime.mjs";

/** @import {Engine, Memory, Part} from "./runtime.mjs" */
/** @typedef {(buffers: number, params: number, begin: bigint, end: bigint, scratch: number) => void} Entry */

const pageBytes = 65536;
/** Where the buffers' addresses lie, after the parameter block at 0. */
const addressesAt = 512;

/** @param {() => boolean} [stopped] is asked now and then, and ends a run with an error. @returns {Engine} */
export function openWasm(stopped = () => false) {
  const heap = new WebAssembly.Memory({ initial: 1 });
  let wasStopped = false;
  const poll = () => {
    wasStopped ||= stopped();
    return Number(wasStopped);
  };
  const env = { memory: heap, stopped: poll };
  /** @type {WeakMap<Part, {entry: Entry, scratchBytes: number}>} */
  const kernels = new WeakMap();

  /** @param {Part} part */
  async function load(part) {
    const { exports } = (await WebAssembly.instantiate(fromBase64(part.base64 ?? ""), { env })).instance;
    const name = part.manifest.entry_point;
    const scratchBytes = /** @type {() => number} */ (exports[`${name}_scratch`])() >>> 0;
    const kernel = { entry: /** @type {Entry} */ (exports[name]), scratchBytes };
    kernels.set(part, kernel);
    return kernel;
  }

  /** Growing the heap detaches its views, so none is kept. @param {number} address @param {number} size */
  function view(address, size) {
    try {
      const missing = address + size - heap.buffer.byteLength;
      if (missing > 0) heap.grow(Math.ceil(missing / pageBytes));
    } catch (cause) {
      throw new LimitError(`WebAssembly has no room for ${address + size} bytes. Fix: split the data.`, { cause });
    }
    return new Uint8Array(heap.buffer, address, size);
  }

  /** @type {Engine["execute"]} */
  async function execute(parts, actions, results) {
    const loaded = await Promise.all(parts.map((part) => kernels.get(part) ?? load(part)));
    // Nothing waits from here on, so runs cannot meet in the heap.
    wasStopped = false;
    /** @type {Map<Memory, number>} */
    const addresses = new Map();
    /** @param {Memory} memory */
    const addressOf = (memory) => /** @type {number} */ (addresses.get(memory));
    let top = pageBytes;
    for (const action of actions) {
      if (action.kind === "dispatch") {
        const { entry, scratchBytes } = loaded[parts.indexOf(action.part)];
        view(top, scratchBytes);
        const words = new Uint32Array(heap.buffer, 0, pageBytes / 4);
        words.set(action.block);
        words.set(action.memories.map(addressOf), addressesAt / 4);
        const groups = action.groups.reduce((product, count) => product * BigInt(count), 1n);
        if (groups >= 2n ** 63n) throw new LimitError(`WebAssembly cannot count ${groups} workgroups. Fix: use fewer.`);
        entry(addressesAt, 0, 0n, groups, top);
        if (wasStopped) throw new Error("the run was stopped");
      } else if (action.kind === "allocate") {
        const { size, contents = new Uint8Array() } = action.memory;
        const room = view(top, roundUp(size || 1, 16));
        room.fill(0, contents.length).set(contents);
        addresses.set(action.memory, top);
        top += room.length;
      } else if (action.kind === "clear") {
        view(addressOf(action.memory), action.memory.size).fill(0);
      } else {
        top = addressOf(action.memory);
        addresses.delete(action.memory);
      }
    }
    for (const memory of results) memory.contents?.set(view(addressOf(memory), memory.contents.length));
  }

  return { target: "wasm", driver: "WebAssembly", execute };
}
