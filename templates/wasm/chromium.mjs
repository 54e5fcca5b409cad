// Runs modules in a blank page of a headless Chromium, which has no SharedArrayBuffer. It speaks the
// DevTools protocol over two pipes, and opens no port.
// @ts-check
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

/**
 * @typedef {object} Result The fields of the replies that are read here.
 * @property {string} product
 * @property {string} targetId
 * @property {string} sessionId
 * @property {{value: string}} result
 * @property {{exception: {description: string}}} [exceptionDetails]
 */
/** @typedef {{id?: number, result: Result, error?: {message: string}, method?: string}} Message */

/** Yields the messages of a stream, each of which ends with a zero byte. @param {AsyncIterable<Buffer>} stream */
async function* messagesOf(stream) {
  let pending = "";
  for await (const chunk of stream) {
    const [first, ...later] = chunk.toString().split("\0");
    pending += first;
    for (const next of later) {
      yield /** @type {Message} */ (JSON.parse(pending));
      pending = next;
    }
  }
}

/** Gives a function that makes one call at a time, or nothing when there is no browser. */
async function connect() {
  const flags = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-background-networking", "--no-proxy-server"];
  flags.push("--host-resolver-rules=MAP * ~NOTFOUND", `--user-data-dir=${resolve("profile")}`);
  // The sandbox cannot start as root.
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const browser = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  try {
    await once(browser, "spawn");
  } catch {
    return undefined;
  }
  const requests = /** @type {import("node:stream").Writable} */ (browser.stdio[3]);
  const messages = messagesOf(/** @type {import("node:stream").Readable} */ (browser.stdio[4]));
  let id = 0;
  /** @param {string} method @param {object} params @param {string} [sessionId] */
  return async (method, params, sessionId) => {
    requests.write(`${JSON.stringify({ id: ++id, method, params, sessionId })}\0`);
    for (;;) {
      const { value: message } = await messages.next();
      if (!message || message.method === "Inspector.targetCrashed") process.exit(1);
      if (message.id !== id) continue;
      const fault = message.error?.message ?? message.result.exceptionDetails?.exception.description;
      if (fault) throw new Error(fault);
      return message.result;
    }
  };
}

/** @param {Uint8Array} data */
const toText = (data) => Buffer.from(data).toString("base64");

/** @returns {Promise<import("./serve.mjs").Engine | undefined>} */
export async function openChromium() {
  const call = await connect();
  if (!call) return undefined;
  const { product } = await call("Browser.getVersion", {});
  const { targetId } = await call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
  /** @param {string} body */
  const evaluate = async (body) =>
    (await call("Runtime.evaluate", { expression: `(async () => { ${body} })()`, awaitPromise: true }, sessionId)).result.value;
  /** @param {Uint8Array} data */
  const literal = (data) => `Uint8Array.fromBase64("${toText(data)}")`;

  const host = toText(readFileSync(new URL("run.mjs", import.meta.url)));
  await evaluate(`globalThis.host = await import("data:text/javascript;base64,${host}");`);
  return {
    name: product,
    // Buffers travel as text, and a message of the protocol has at most 100 MiB.
    mostBytes: 64 * 2 ** 20,
    load: async (entry, code) => {
      await evaluate(`globalThis.kernel = await host.load(${JSON.stringify(entry)}, ${literal(code)});`);
    },
    run: async (parameters, before) => {
      const text = await evaluate(`
        const { milliseconds, buffers } = await host.run(kernel, ${literal(parameters)}, [${before.map(literal)}]);
        return [milliseconds, ...buffers.map((buffer) => buffer.toBase64())].join(" ");`);
      const [milliseconds, ...buffers] = text.split(" ");
      return { milliseconds: Number(milliseconds), buffers: buffers.map((buffer) => Buffer.from(buffer, "base64")) };
    },
  };
}
