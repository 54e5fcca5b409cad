// Runs a module of the wasm target on one thread, in Node or in a page. docs/hosts.md has its ABI.
// @ts-check

/** @typedef {{module: WebAssembly.Module, entry: string}} Kernel */
/** @typedef {{milliseconds: number, buffers: Uint8Array[]}} Outcome */
/** @typedef {(buffers: number, params: number, begin: bigint, end: bigint, scratch: number) => void} Entry */

const pageBytes = 65536;
/** Where the buffers' addresses lie, after the parameter block at 0. */
const addressesAt = 512;

/** @param {string} entry @param {BufferSource} code @returns {Promise<Kernel>} */
export async function load(entry, code) {
  return { module: await WebAssembly.compile(code), entry };
}

/**
 * Runs a whole dispatch, and gives each buffer as it is afterwards.
 * @param {Kernel} kernel @param {Uint8Array} parameters @param {Uint8Array[]} buffers
 * @returns {Promise<Outcome>}
 */
export async function run({ module, entry }, parameters, buffers) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const { exports } = await WebAssembly.instantiate(module, { env: { memory, stopped: () => 0 } });
  /** @param {number} bytes */
  const allocate = (bytes) => memory.grow(Math.ceil(bytes / pageBytes)) * pageBytes;
  const scratch = allocate(/** @type {() => number} */ (exports[`${entry}_scratch`])() >>> 0);
  const addresses = buffers.map((buffer) => allocate(buffer.length));

  // Growing the memory detaches its views, so these come last.
  const bytes = new Uint8Array(memory.buffer);
  const words = new Uint32Array(memory.buffer);
  bytes.set(parameters);
  words.set(addresses, addressesAt / 4);
  for (const [i, buffer] of buffers.entries()) bytes.set(buffer, addresses[i]);

  const groups = BigInt(words[4]) * BigInt(words[5]) * BigInt(words[6]);
  const start = performance.now();
  /** @type {Entry} */ (exports[entry])(addressesAt, 0, 0n, groups, scratch);
  return {
    milliseconds: performance.now() - start,
    buffers: buffers.map((buffer, i) => bytes.subarray(addresses[i], addresses[i] + buffer.length)),
  };
}
