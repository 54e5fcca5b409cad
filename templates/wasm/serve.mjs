// An outside runner for the wasm target. See docs/runners.md. It runs modules in this Node process or,
// given the argument `chromium`, in a page of that browser.
// @ts-check
import { readSync, writeSync } from "node:fs";
import { openChromium } from "./chromium.mjs";
import { load, run } from "./run.mjs";

/** @typedef {import("./run.mjs").Outcome} Outcome */
/**
 * @typedef {object} Engine
 * @property {string} name
 * @property {number} mostBytes The most that the buffers may hold together.
 * @property {(entry: string, code: Uint8Array<ArrayBuffer>) => Promise<void>} load
 * @property {(parameters: Uint8Array, buffers: Uint8Array[]) => Promise<Outcome>} run
 */

/** @returns {Engine} */
function openNode() {
  /** @type {import("./run.mjs").Kernel} */
  let kernel;
  return {
    name: `Node ${process.versions.node}, V8 ${process.versions.v8}`,
    mostBytes: 2 ** 31 - 1,
    load: async (entry, code) => {
      kernel = await load(entry, code);
    },
    run: (parameters, buffers) => run(kernel, parameters, buffers),
  };
}

/** Reads from the host, and ends the process once the host has gone. @param {number} size */
function read(size) {
  const part = Buffer.alloc(size);
  for (let filled = 0; filled < size; ) {
    const count = readSync(0, part, filled, size - filled, null);
    if (count === 0) process.exit();
    filled += count;
  }
  return part;
}

function receive() {
  let line = "";
  while (!line.endsWith("\n")) line += read(1);
  const [verb, ...sizes] = line.trim().split(" ");
  return { verb, parts: sizes.map((size) => read(Number(size))) };
}

/** @param {string} verb @param {...Uint8Array} parts */
function send(verb, ...parts) {
  const line = Buffer.from(`${[verb, ...parts.map((part) => part.length)].join(" ")}\n`);
  for (const part of [line, ...parts]) {
    for (let written = 0; written < part.length; ) written += writeSync(1, part, written);
  }
}

/** Gives the parts of the reply. @param {Engine} engine @param {ReturnType<typeof receive>} request */
async function answer(engine, { verb, parts }) {
  if (verb === "load") {
    await engine.load(JSON.parse(parts[0].toString()).entry_point, parts[1]);
    return [];
  }
  if (verb !== "run") throw new Error(`unexpected request ${verb}`);
  const [shape, parameters, ...before] = parts;
  const { milliseconds, buffers } = await engine.run(parameters, before);
  const nanoseconds = Buffer.alloc(8);
  nanoseconds.writeBigUInt64LE(BigInt(Math.round(milliseconds * 1e6)));
  const writable = shape.readUInt32LE(12);
  return [nanoseconds, ...buffers.filter((_, i) => (writable >>> i) & 1)];
}

/** @param {Engine} engine */
async function serve(engine) {
  const limits = { buffer_bytes: engine.mostBytes, memory_bytes: engine.mostBytes };
  send("ready", Buffer.from(JSON.stringify({ protocol: 1, driver: engine.name, limits })));
  for (;;) {
    const request = receive();
    try {
      send("ok", ...(await answer(engine, request)));
    } catch (error) {
      send("error", Buffer.from(String(error)));
    }
  }
}

const engine = process.argv[2] === "chromium" ? await openChromium() : openNode();
if (engine) {
  await serve(engine);
} else {
  const missing = { problem: "chromium is not installed", fix: "run `make tools` in a checkout of isobyte" };
  send("unavailable", Buffer.from(JSON.stringify(missing)));
}
