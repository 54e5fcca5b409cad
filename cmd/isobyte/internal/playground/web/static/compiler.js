// Calls the compiler, inside a worker.
import "./wasm_exec.js";

/** @import {Functions} from "./messages" */

/** @type {Promise<void> | undefined} */
let started;

/** Starts the compiler, unless it is running. @param {WebAssembly.Module} module */
export function start(module) {
  started ??= (async () => {
    const go = new Go();
    // This returns once main waits, having set the global `isobyte`.
    void go.run(await WebAssembly.instantiate(module, go.importObject));
  })();
  return started;
}

/**
 * @template {keyof Functions} Name
 * @param {Name} name @param {Functions[Name][0]} question @param {Uint8Array | ((line: string) => void)} [extra]
 * @returns {Functions[Name][1]}
 */
export function call(name, question, extra) {
  const reply = attempt(() => isobyte[name](JSON.stringify(question), extra));
  if (reply === undefined) {
    started = undefined;
    throw new Error("the compiler ran out of memory or stack in this page. Fix: try a smaller program or input, or the command line.");
  }
  const { Value, Error: error } = JSON.parse(reply);
  if (error) throw new Error(error);
  return Value;
}

/** Go gives nothing once it has exited, and the browser throws when its stack is full. @param {() => string | undefined} work */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}
