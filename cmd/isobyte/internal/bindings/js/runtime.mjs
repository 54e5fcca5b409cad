// Runs lowered code on an engine: a kernel with its manifest, or a pipeline as `isobyte lower` writes it.
// webgpu.mjs and wasm.mjs make engines. docs/hosts.md and docs/pipelines.md describe the formats.

/** @typedef {{name: string, writable: boolean, element_bytes: number, max_bytes?: number, offset?: number}} Argument A param has an offset. */
/** @typedef {Argument & {kind: "buffer" | "parameters", slot: number, bytes?: number}} Resource */
/** @typedef {{kind: "param" | "byte_len", name: string, offset: number, bytes: number, position: number}} Param */
/** @typedef {{entry_point: string, workgroup_size: number[], workgroup_bytes: number, resources: Resource[], params?: Param[]}} Manifest */
/** @typedef {{name?: string, manifest: Manifest, text?: string, base64?: string}} Part One kernel. */
/** @typedef {{kind: "dispatch" | "declare" | "clear" | "refuse", kernel?: string, buffers: string[], message?: string}} Step */
/** @typedef {{name: string, item_bytes: number, depth: number}} Temporary */
/** @typedef {{buffers: Argument[], temporaries: Temporary[], steps: Step[], kernels: Part[], schedule: Part}} Bundle */

/** @typedef {{size: number, contents?: Uint8Array, writable?: boolean}} Memory It holds zeros after its contents. */
/** @typedef {{kind: "dispatch", part: Part, groups: number[], block: Uint32Array<ArrayBuffer>, memories: Memory[]}} Dispatch */
/** @typedef {Dispatch | {kind: "allocate" | "clear" | "free", memory: Memory}} Action The last to be allocated is freed first. */
/**
 * @typedef {object} Engine
 * @property {"wgsl" | "wasm"} target
 * @property {string} driver
 * @property {(parts: Part[], actions: Iterable<Action>, results: Memory[]) => Promise<void>} execute
 *   Takes the actions, and only if all succeed copies each result back into its contents.
 */

/** The grid or an argument is wrong, and nothing has run. */
export class InputError extends Error {
  name = "InputError";
}

/** The engine offers less than is needed. No array has changed. */
export class LimitError extends Error {
  name = "LimitError";
}

/** @param {string} problem @param {string} fix */
export const refusal = (problem, fix) => new InputError(`${problem}. Fix: ${fix}.`);
/** @param {number} size @param {number} unit */
export const roundUp = (size, unit) => Math.ceil(size / unit) * unit;
/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
/** @param {ArrayBufferView} view */
export const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

const byteLengthPrefix = "byte_len.";
const mostPlanWords = 2 ** 26;

/**
 * Runs a kernel on a grid of workgroups, or a pipeline, and changes the writable buffers in place.
 * @param {Engine} engine
 * @param {Part | Bundle} code lowered for the engine's target
 * @param {Map<string, Uint8Array>} given each buffer by its name, and each param as `param.NAME`
 * @param {number[]} [groups] the three counts of a kernel's workgroups
 */
export async function run(engine, code, given, groups = [1, 1, 1]) {
  const memories = memoriesOf("schedule" in code ? code.buffers : argumentsOf(code.manifest), given);
  const all = [...memories.values()];
  const steps = "schedule" in code ? await planOf(engine, code, memories) : () => dispatch(code, groups, all);
  function* actions() {
    yield* each("allocate", all);
    yield* steps();
  }
  // This pass finds every refusal before anything runs, and the kernels to compile.
  /** @type {Set<Part>} */
  const parts = new Set();
  for (const action of actions()) if (action.kind === "dispatch") parts.add(action.part);
  await engine.execute([...parts], actions(), all.filter((memory) => memory.writable));
}

/** @param {"allocate" | "clear" | "free"} kind @param {Memory[]} memories @returns {Action[]} */
const each = (kind, memories) => memories.map((memory) => ({ kind, memory }));

/** Lists a kernel's buffers and params in the program's order. @param {Manifest} manifest */
export function argumentsOf({ resources, params = [] }) {
  /** @type {Argument[]} */
  const all = resources.filter(({ kind }) => kind === "buffer");
  for (const { kind, name, offset, bytes, position } of params) {
    all.splice(position, 0, { name: `${kind}.${name}`, writable: false, element_bytes: bytes, offset });
  }
  return all;
}

/** @param {Argument[]} wanted @param {Map<string, Uint8Array>} given */
function memoriesOf(wanted, given) {
  /** @type {Map<string, Memory>} */
  const memories = new Map();
  for (const argument of wanted) {
    const { name, writable } = argument;
    const measured = name.startsWith(byteLengthPrefix) ? given.get(name.slice(byteLengthPrefix.length)) : undefined;
    const contents = given.get(name) ?? (measured && bytesOf(BigUint64Array.of(BigInt(measured.length))));
    if (!contents) throw refusal(`\`${name}\` is not given`, "pass it");
    for (const [otherName, other] of memories) {
      if ((writable || other.writable) && other.contents && overlap(contents, other.contents)) {
        throw refusal(`buffers \`${otherName}\` and \`${name}\` share memory`, "give each its own; buffers never alias");
      }
    }
    const padded = wanted.some((other) => other.name === byteLengthPrefix + name);
    const size = padded ? roundUp(contents.length, argument.element_bytes) : contents.length;
    checkSize(argument, size);
    memories.set(name, { size, contents, writable });
  }
  return memories;
}

/** @param {Uint8Array} a @param {Uint8Array} b */
const overlap = (a, b) =>
  a.buffer === b.buffer && Math.max(a.byteOffset, b.byteOffset) < Math.min(a.byteOffset + a.length, b.byteOffset + b.length);

/** @param {Argument} argument @param {number} size */
function checkSize({ name, element_bytes: element, max_bytes: most = (2 ** 32 - 1) * element }, size) {
  if (size % element !== 0) {
    throw refusal(`buffer \`${name}\` has ${size} bytes, and each element ${element}`, `pad it to ${roundUp(size, element)} bytes`);
  }
  if (size > most) throw refusal(`buffer \`${name}\` has ${size} bytes, and the most is ${most}`, "split it");
}

/** @param {Part} part @param {number[]} groups @param {Memory[]} taken @returns {Generator<Action>} */
function* dispatch(part, groups, taken) {
  const { resources, workgroup_size: size } = part.manifest;
  const block = new Uint32Array((resources[resources.length - 1].bytes ?? 144) / 4);
  block.set(groups, 4);
  /** @type {Memory[]} */
  const memories = [];
  argumentsOf(part.manifest).forEach((argument, i) => {
    const memory = taken[i];
    checkSize(argument, memory.size);
    if (argument.offset === undefined) block[8 + memories.push(memory) - 1] = memory.size / argument.element_bytes;
    else bytesOf(block).set(memory.contents?.subarray(0, argument.element_bytes) ?? [], argument.offset);
  });
  if (groups.includes(0)) return;
  groups.forEach((count, axis) => {
    const most = Math.min(2 ** 32 - 1, Math.floor(2 ** 32 / size[axis]));
    if (count > most) throw refusal(`${count} workgroups on axis ${"xyz"[axis]} give ids past 2^32-1`, `use at most ${most} on that axis`);
  });
  yield { kind: "dispatch", part, groups, block, memories };
}

/** Runs the schedule. @param {Engine} engine @param {Bundle} bundle @param {Map<string, Memory>} memories */
async function planOf(engine, bundle, memories) {
  const [lengths, plan, ...scalars] = argumentsOf(bundle.schedule.manifest);
  const given = new Map(scalars.map(({ name }) => [name, named(memories, name).contents ?? new Uint8Array()]));
  given.set(lengths.name, bytesOf(Uint32Array.from(bundle.buffers, (b) => named(memories, b.name).size / b.element_bytes)));
  for (let room = 4096; room <= mostPlanWords; ) {
    const words = new Uint32Array(room);
    await run(engine, bundle.schedule, given.set(plan.name, bytesOf(words)));
    if (words[0] <= room) return () => follow(bundle, memories, words.subarray(1, words[0]));
    room = words[0];
  }
  throw refusal(`the pipeline's plan has more than ${mostPlanWords} words`, "take fewer steps in each run, and see that every loop ends");
}

const damaged = () => refusal("the pipeline's schedule wrote a damaged plan", "convert the pipeline from its text again");

/** @template T @param {Map<string | undefined, T>} things @param {string | undefined} name */
function named(things, name) {
  const found = things.get(name);
  if (!found) throw damaged();
  return found;
}

/** @param {Bundle} bundle @param {Map<string, Memory>} given @param {Uint32Array} records @returns {Generator<Action>} */
function* follow(bundle, given, records) {
  const kernels = new Map(bundle.kernels.map((part) => [part.name, part]));
  const temporaries = new Map(bundle.temporaries.map((temporary) => [temporary.name, temporary]));
  const memories = new Map(given);
  /** @type {Temporary[]} */
  const live = [];
  let at = 0;
  /** @param {number} count */
  const take = (count) => {
    at += count;
    if (at > records.length) throw damaged();
    return records.subarray(at - count, at);
  };
  while (at < records.length) {
    const step = bundle.steps[take(1)[0]];
    if (!step) throw damaged();
    if (step.kind === "refuse") {
      throw refusal(`the pipeline refuses its input: ${step.message ?? "an assert fails"}`, "give it lengths and params that pass this assert");
    } else if (step.kind === "clear") {
      yield { kind: "clear", memory: named(memories, step.buffers[0]) };
    } else if (step.kind === "declare") {
      const temporary = named(temporaries, step.buffers[0]);
      for (const { name } of live.splice(live.filter(({ depth }) => depth < temporary.depth).length).reverse()) {
        yield { kind: "free", memory: named(memories, name) };
        memories.delete(name);
      }
      const memory = { size: take(1)[0] * temporary.item_bytes };
      live.push(temporary);
      memories.set(temporary.name, memory);
      yield { kind: "allocate", memory };
    } else {
      const part = named(kernels, step.kernel);
      const groups = [...take(3)];
      /** @type {Memory[]} */
      const boundValues = [];
      const taken = argumentsOf(part.manifest).map(({ element_bytes: size, offset }, i) => {
        if (step.buffers[i] !== "") return named(memories, step.buffers[i]);
        const value = { size, contents: bytesOf(take(Math.ceil(size / 4))).subarray(0, size) };
        if (offset === undefined) boundValues.push(value);
        return value;
      });
      yield* each("allocate", boundValues);
      yield* dispatch(part, groups, taken);
      yield* each("free", boundValues.reverse());
    }
  }
}
