// What a bound function does: it checks its arguments, and chooses between WebGPU and WebAssembly.
import { messageOf, qualify } from "./exam.mjs";
import { LimitError, bytesOf, refusal, run } from "./runtime.mjs";
import { arrayTypes, kindOf, write } from "./values.mjs";
import { openWasm } from "./wasm.mjs";
import { engineOn, openWebGPU } from "./webgpu.mjs";

/** @import {Bundle, Engine, Part} from "./runtime.mjs" */
/** @import {Type} from "./values.mjs" */
/** @typedef {{key: string, buffer: string, isParam: boolean, takesBytes: boolean, type: Type}} Input */
/** @typedef {{inputs: Input[], wgsl: Part | Bundle, wasm: Part | Bundle, exam: string, digest: string}} Job The digest is of the exam and this code. */
/** @typedef {{groups?: unknown, invocations?: unknown, target?: unknown, gpu?: GPU}} Options */

/** WebGPU was asked for, and there is none or its adapter is refused. */
export class UnavailableError extends Error {
  name = "UnavailableError";
}

/** @type {Engine | undefined} */
let wasmEngine;
/** @type {WeakMap<GPUDevice, Engine>} */
const gpuEngines = new WeakMap();

/** @param {Job} job @param {unknown} values @param {Options} [options] */
export async function call(job, values, options = {}) {
  const isKernel = "manifest" in job.wasm;
  checkKeys("option", options, ["target", "gpu", ...(isKernel ? ["groups", "invocations"] : [])]);
  const named = checkKeys("argument", values, job.inputs.map(({ key }) => key));
  const given = new Map(job.inputs.map((input) => [input.buffer, contentsOf(input, named)]));
  const groups = "manifest" in job.wasm ? groupsOf(options, job.wasm.manifest.workgroup_size) : undefined;
  const { target = "auto", gpu = globalThis.navigator?.gpu } = options;
  if (target !== "auto" && target !== "wgsl" && target !== "wasm") throw refusal(`there is no target ${target}`, "use auto, wgsl or wasm");

  /** @param {Engine} engine */
  const runOn = async (engine) => {
    await run(engine, job[engine.target], given, groups);
    return { target: engine.target, driver: engine.driver };
  };
  let passedOver;
  if (target !== "wasm") {
    try {
      return await runOn(await qualified(job, gpu));
    } catch (error) {
      if (target === "wgsl" || !(error instanceof UnavailableError || error instanceof LimitError)) throw error;
      passedOver = error.message;
    }
  }
  wasmEngine ??= openWasm();
  return { ...(await runOn(wasmEngine)), passedOver };
}

/** Gives the engine of a WebGPU that has passed the exam. @param {Job} job @param {GPU | undefined} gpu */
async function qualified({ exam, digest }, gpu) {
  // Modules from one release of isobyte share a device and its verdict. Each has its own engine, which throws its own errors.
  const key = Symbol.for(`isobyte ${digest}`);
  if (!(key in globalThis)) Reflect.set(globalThis, key, new Map());
  /** @type {Map<GPU | undefined, ReturnType<typeof openWebGPU>>} */
  const verdicts = Reflect.get(globalThis, key);
  const examine = async () => {
    const engine = await openWebGPU(gpu);
    await qualify(engine, exam).catch((error) => {
      engine.device.destroy();
      throw error;
    });
    engine.device.lost.then(() => verdicts.delete(gpu));
    return engine;
  };
  const verdict = verdicts.get(gpu) ?? examine();
  verdicts.set(gpu, verdict);
  const { device, driver } = await verdict.catch((cause) => {
    throw new UnavailableError(`${messageOf(cause)}. Fix: run on wasm, or on another adapter.`, { cause });
  });
  const engine = gpuEngines.get(device) ?? engineOn(device, driver);
  gpuEngines.set(device, engine);
  return engine;
}

/** @param {string} what @param {unknown} object @param {string[]} known */
function checkKeys(what, object, known) {
  if (kindOf(object) !== "Object") throw refusal(`the ${what}s are given as ${kindOf(object)}`, `pass an object with ${known.join(", ")}`);
  const named = new Map(Object.entries(/** @type {object} */ (object)));
  for (const key of named.keys()) {
    if (!known.includes(key)) throw refusal(`there is no ${what} \`${key}\``, `use ${known.join(", ") || "none"}`);
  }
  return named;
}

/** @param {Input} input @param {Map<string, unknown>} named */
function contentsOf({ key, isParam, takesBytes, type }, named) {
  const what = `${isParam ? "parameter" : "buffer"} \`${key}\``;
  const value = named.get(key);
  if (value === undefined) throw refusal(`${what} is not given`, "pass an argument with that name");
  if (isParam) {
    const bytes = new Uint8Array(type.bytes);
    write(what, type, [], value, bytes);
    return bytes;
  }
  if ("fields" in type) {
    // Another module's array will do if its struct is the same.
    const { type: theirs, bytes } = Object(value);
    if (JSON.stringify(theirs) === JSON.stringify(type) && ArrayBuffer.isView(bytes)) return bytesOf(bytes);
    throw refusal(`${what} holds ${type.name}, and is given ${theirs ? "another struct" : kindOf(value)}`, "pass this module's array of that struct");
  }
  const kinds = [arrayTypes[type.lane].name, ...(takesBytes ? ["Uint8Array"] : [])];
  if (ArrayBuffer.isView(value) && kinds.includes(kindOf(value).replace("Clamped", ""))) return bytesOf(value);
  throw refusal(`${what} holds ${type.name}, and is given ${kindOf(value)}`, `pass it as ${kinds[0]}`);
}

/** @param {Options} options @param {number[]} workgroupSize */
function groupsOf({ groups, invocations }, workgroupSize) {
  if ((groups === undefined) === (invocations === undefined)) throw refusal("a kernel takes one grid", "give the option groups or invocations");
  const counts = /** @type {number[]} */ ([groups ?? invocations].flat());
  if (counts.length < 1 || counts.length > 3 || !counts.every((count) => Number.isSafeInteger(count) && count >= 0)) {
    throw refusal(`the grid is [${counts.join(", ")}]`, "give one to three whole numbers, none negative");
  }
  return workgroupSize.map((size, axis) => Math.ceil((counts[axis] ?? 1) / (groups === undefined ? size : 1)));
}
