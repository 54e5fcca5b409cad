// The page's side of its two workers.

/** @import {AnalysisReply, Ask, EngineName, Program, RunEvent} from "./messages" */

/** @param {WebAssembly.Module} module @returns {Ask} */
export function startAnalysis(module) {
  const worker = new Worker("analysis-worker.js", { type: "module" });
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => (worker.onerror = () => reject(new Error("a worker did not start"))));
  return async (name, question) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ module, name, question, reply: port2 }, [port2]);
    /** @type {Promise<AnalysisReply>} */
    const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    const reply = await Promise.race([answered, broken]);
    port1.close();
    if ("error" in reply) throw new Error(reply.error);
    return reply.value;
  };
}

/** Runs one program at a time. */
export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  running = false;

  /** @param {WebAssembly.Module} module @param {(event: RunEvent) => void} listen */
  constructor(module, listen) {
    this.module = module;
    this.listen = listen;
  }

  /** @param {Program} program @param {EngineName[]} engines */
  start(program, engines) {
    this.#worker ??= new Worker("run-worker.js", { type: "module" });
    this.#worker.onmessage = (/** @type {MessageEvent<RunEvent>} */ { data }) => {
      this.running = data.kind !== "ended";
      this.listen(data);
    };
    this.#worker.onerror = () => {
      this.stop();
      this.listen({ kind: "ended", error: "the worker failed. Fix: see that the server is still there, and run again." });
    };
    this.running = true;
    this.#worker.postMessage({ module: this.module, program, engines });
  }

  /** A busy worker reads no message, so it is ended, and its WebGPU device with it. */
  stop() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.running = false;
  }
}

/** Wraps work so that calls during it lead to just one more, when it is done. @param {() => Promise<void>} work */
export function coalesced(work) {
  let busy = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      busy = false;
    }
  };
}
