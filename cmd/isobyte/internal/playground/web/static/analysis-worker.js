// Answers questions about the text, apart from any run.
import { call, start } from "./compiler.js";
import { messageOf } from "./exam.mjs";

/** @param {MessageEvent<import("./messages").AnalysisRequest>} event */
self.onmessage = async ({ data: { module, name, question, reply } }) => {
  try {
    await start(module);
    reply.postMessage({ value: call(name, question) });
  } catch (error) {
    reply.postMessage({ error: messageOf(error) });
  }
};
