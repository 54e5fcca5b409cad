// WebGPU cannot end a kernel, and one that never ends can freeze the whole browser. So code that may
// not end runs with a budget: the number of turns that each of its loops may take in one invocation.
// A run that spends it is thrown away, and starts again with a larger one.
import { bytesOf } from "./runtime.mjs";

/** @import {Action, Engine, Memory, Part, Resource} from "./runtime.mjs" */

const firstBudget = 256;
const growth = 4;
const mostBudget = 2 ** 30;
/** After an attempt that takes this long, plus a multiple of the reference's time, no longer one follows. */
const patienceMilliseconds = 1500;
/** A software adapter that computes floats with integers is several times slower than the reference. */
const referenceMultiple = 20;

/** @type {Resource[]} Their slots come after that of the parameter block, which is the highest. */
const budgetResources = [
  { kind: "buffer", name: "iso_budget", slot: 901, writable: false, element_bytes: 4 },
  { kind: "buffer", name: "iso_spent", slot: 902, writable: true, element_bytes: 4 },
];
const declarations = `
@group(0) @binding(901) var<storage, read> iso_budget: u32;
@group(0) @binding(902) var<storage, read_write> iso_spent: atomic<u32>;
`;

const loopHead = /^\s*(?:loop|for \(.*\)) \{$/gm;

/** A counter for each loop is as uniform as that loop, so barriers stay valid. Calls are all inlined. @param {Part} part @returns {Part} */
function withBudget({ manifest, text = "" }) {
  const bodyAt = text.indexOf("{\n", text.indexOf("@compute")) + 2;
  let counters = "";
  const body = text.slice(bodyAt).replace(loopHead, (head, place) => {
    const turns = `iso_turns_${place}`;
    counters += `var ${turns} = 0u;\n`;
    return `${head} if ${turns} == iso_budget { atomicStore(&iso_spent, 1u); break; } ${turns}++;`;
  });
  const resources = manifest.resources.toSpliced(-1, 0, ...budgetResources);
  return { manifest: { ...manifest, resources }, text: text.slice(0, bodyAt) + counters + body + declarations };
}

/**
 * Gives an engine of the wgsl target on which runs end.
 * @param {Engine & {device: GPUDevice}} engine @param {number | undefined} referenceMilliseconds if the reference has run
 * @returns {Engine}
 */
export function bounded(engine, referenceMilliseconds) {
  const endedOnReference = referenceMilliseconds !== undefined;
  const patience = patienceMilliseconds + referenceMultiple * (referenceMilliseconds ?? 0);
  const fix = endedOnReference
    ? "see that no invocation waits for another, but at a barrier"
    : "see that it ends, and tick Reference, which gives a long run more time";
  /** The last resource is the parameter block. @param {Part} part */
  const lacksRoom = ({ manifest }) => manifest.resources.length - 1 + budgetResources.length > engine.device.limits.maxStorageBuffersPerShaderStage;

  /** @type {Engine["execute"]} */
  async function execute(parts, actions, results) {
    const looping = parts.filter(({ text }) => text?.match(loopHead));
    // With no data race, only an atomic lets an invocation wait here for what it got at once on the reference.
    const mayWait = looping.some(({ text }) => text?.match(/\batomic[A-Z]/));
    const needsBudget = endedOnReference ? mayWait && !parts.some(lacksRoom) : looping.length > 0;
    if (!needsBudget) return engine.execute(parts, actions, results);
    const [budget, spent] = [Uint32Array.of(firstBudget), Uint32Array.of(0)];
    /** @type {Memory[]} */
    const extra = [budget, spent].map((word) => ({ size: 4, contents: bytesOf(word) }));
    const changed = parts.map(withBudget);
    /** @type {Action[]} */
    const steps = extra.map((memory) => ({ kind: "allocate", memory }));
    for (const action of actions) {
      const isDispatch = action.kind === "dispatch";
      steps.push(isDispatch ? { ...action, part: changed[parts.indexOf(action.part)], memories: [...action.memories, ...extra] } : action);
    }
    const before = results.map(({ contents }) => contents?.slice() ?? []);
    for (; ; budget[0] *= growth) {
      const begin = performance.now();
      await engine.execute(changed, steps, [...results, extra[1]]);
      if (spent[0] === 0) return;
      // The first attempt also compiles.
      const slow = budget[0] > firstBudget && performance.now() - begin > patience;
      if (slow || budget[0] === mostBudget) {
        throw new Error(`a loop had not ended after ${budget[0]} turns. Fix: ${fix}.`);
      }
      spent[0] = 0;
      for (const [i, { contents }] of results.entries()) contents?.set(before[i]);
    }
  }
  return { ...engine, execute };
}
