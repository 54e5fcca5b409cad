// Holds an engine to the exam of docs/qualification.md, since some drivers give wrong bytes and no error.
import { LimitError, argumentsOf, fromBase64, run } from "./runtime.mjs";

/** @import {Engine, Part} from "./runtime.mjs" */
/** @typedef {{name: string, groups: number[], before: string[], after: (string | null)[]}} Case The buffers are in base64; null is unchanged. */
/** @typedef {Part & {cases: Case[]}} Trial */

const examMilliseconds = 60_000;

/**
 * Throws unless the engine gives the reference's bytes in every case that is within its limits.
 * @param {Engine} engine @param {string} exam the trials as JSON, in gzip and then base64
 */
export async function qualify(engine, exam) {
  const unpacked = new Blob([fromBase64(exam)]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Trial[]} */
  const trials = await new Response(unpacked).json();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, examMilliseconds, new Error(`it gave no answer in ${examMilliseconds / 1000} s`));
  });
  try {
    const taken = await Promise.race([Promise.all(trials.map((trial) => sit(engine, trial))), late]);
    if (!taken.includes(true)) throw new Error("it has room for no case");
  } catch (cause) {
    throw new Error(`the adapter (${engine.driver}) is refused: ${messageOf(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Tells whether the engine had room for the trial. @param {Engine} engine @param {Trial} trial */
async function sit(engine, trial) {
  const names = argumentsOf(trial.manifest).map(({ name }) => name);
  for (const { name, groups, before, after } of trial.cases) {
    const buffers = before.map(fromBase64);
    try {
      await run(engine, trial, new Map(buffers.map((buffer, i) => [names[i], buffer])), groups);
    } catch (error) {
      if (error instanceof LimitError) return false;
      throw error;
    }
    buffers.forEach((got, i) => {
      const at = fromBase64(after[i] ?? before[i]).findIndex((byte, j) => byte !== got[j]);
      if (at >= 0) throw new Error(`byte ${at} of \`${names[i]}\` is wrong in the case ${name}`);
    });
  }
  return true;
}
