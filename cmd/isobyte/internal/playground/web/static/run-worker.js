// Runs a program on each engine in turn. The page stops a run by ending this worker.
import { bounded } from "./bounded.js";
import { call, start } from "./compiler.js";
import { messageOf, qualify } from "./exam.mjs";
import { run } from "./runtime.mjs";
import { openWasm } from "./wasm.mjs";
import { openWebGPU } from "./webgpu.mjs";

/** @import {EngineName, Output, Program, Run, RunEvent, RunRequest, Verdict} from "./messages" */
/** @import {Engine} from "./runtime.mjs" */

const mostPrints = 1000;

/** @param {RunEvent} event */
const tell = (event) => postMessage(event);

/** @param {MessageEvent<RunRequest>} event */
self.onmessage = async ({ data }) => {
  try {
    await start(data.module);
    await runAll(data);
    tell({ kind: "ended" });
  } catch (error) {
    tell({ kind: "ended", error: messageOf(error) });
  }
};

/** @param {RunRequest} request */
async function runAll({ program, engines }) {
  const prepared = call("prepare", program);
  const inputs = readBuffers(prepared);
  /** @type {Output[] | undefined} */
  let expected;
  /** @type {number | undefined} */
  let referenceMilliseconds;
  for (const name of engines) {
    tell({ kind: "started", engine: name });
    /** @type {Engine & {device?: GPUDevice} | undefined} */
    let engine;
    try {
      if (name !== "reference") engine = name === "wasm" ? openWasm() : await openWebGPU(navigator.gpu);
      const used = engine?.device ? bounded({ ...engine, device: engine.device }, referenceMilliseconds) : engine;
      const begin = performance.now();
      const buffers = used ? await onEngine(used, program, prepared, inputs) : onReference(program, prepared);
      const milliseconds = performance.now() - begin;
      const outputs = outputsOf(prepared, buffers);
      if (!engine) [expected, referenceMilliseconds] = [outputs, milliseconds];
      const verdict = engine ? compare(outputs, expected) : "expected";
      tell({ kind: "finished", engine: name, driver: engine?.driver ?? "interpreter", milliseconds, verdict, outputs });
      if (engine?.device && verdict !== "same") await examine(engine);
    } catch (error) {
      tell({ kind: "failed", engine: name, error: messageOf(error) });
      // The program is to blame, as in `isobyte compare`.
      if (name === "reference") return;
    } finally {
      engine?.device?.destroy();
    }
  }
}

/** @param {Run} prepared */
function readBuffers({ Buffers }) {
  return (Buffers ?? []).map((_, index) => {
    const bytes = new Uint8Array(call("size", { Buffer: index }));
    call("read", { Buffer: index }, bytes);
    return bytes;
  });
}

/** @param {Program} program @param {Run} prepared */
function onReference(program, prepared) {
  let prints = 0;
  call("reference", program, (text) => {
    if (++prints <= mostPrints) tell({ kind: "printed", text: prints < mostPrints ? text : `${text}… later lines are left out\n` });
  });
  return readBuffers(prepared);
}

/** @param {Engine} engine @param {Program} program @param {Run} prepared @param {Uint8Array[]} inputs */
async function onEngine(engine, program, { Buffers, Groups }, inputs) {
  const code = call("lower", { ...program, Target: engine.target });
  const buffers = inputs.map((input) => input.slice());
  const given = new Map(Buffers?.map(({ Name }, i) => [Name, buffers[i]]));
  await run(engine, "Kernel" in code ? code.Kernel : code.Pipeline, given, Groups);
  return buffers;
}

/** @param {Run} prepared @param {Uint8Array<ArrayBuffer>[]} buffers @returns {Output[]} */
function outputsOf({ Buffers }, buffers) {
  return (Buffers ?? []).flatMap(({ Name, Writable }, i) =>
    Writable ? { name: Name, bytes: buffers[i], ...call("summarize", { Buffer: i }, buffers[i]) } : [],
  );
}

/** @param {Output[]} outputs @param {Output[] | undefined} expected @returns {Verdict} */
function compare(outputs, expected) {
  if (!expected) return "unchecked";
  return outputs.every(({ Digest }, i) => Digest === expected[i].Digest) ? "same" : "differs";
}

/** Says whether to trust an adapter whose bytes the reference has not confirmed. @param {Engine} engine */
async function examine(engine) {
  tell({ kind: "examined", text: "Testing the adapter for known faults…" });
  try {
    await qualify(engine, await (await fetch("exam.txt")).text());
    tell({ kind: "examined", text: "The adapter has none of the faults that isobyte tests for." });
  } catch (error) {
    tell({ kind: "examined", text: `Do not trust these bytes: ${messageOf(error)}.` });
  }
}
