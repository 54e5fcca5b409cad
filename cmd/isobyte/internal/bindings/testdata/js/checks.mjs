// Runs the cases of cases_test.go and tries wrong arguments, in Node or in a page.
import { grid } from "./grid_iso.mjs";
import { BodyArray, layouts } from "./layouts_iso.mjs";
import { Array_Array, names } from "./names_iso.mjs";
import { nbody } from "./nbody_iso.mjs";
import { sort } from "./sort_iso.mjs";
import { steps } from "./steps_iso.mjs";

/** @import {Options, Outcome} from "./nbody_iso.mjs" */
/** @typedef {(name: string) => Promise<ArrayBuffer>} Read */

/** @param {boolean} holds @param {string} otherwise */
export function check(holds, otherwise) {
  if (!holds) throw new Error(otherwise);
}

/** @param {() => unknown} attempt @param {string} want @param {string} [name] */
export async function refused(attempt, want, name = "InputError") {
  const error = await (async () => attempt())().then(() => undefined, (thrown) => thrown);
  check(error?.name === name && error.message.includes(want) && error.message.includes("Fix: "), `wanted ${want}, and got ${error?.stack}`);
}

/** Each takes the case's buffers by name. @type {Record<string, (input: Read, options: Options) => Promise<Outcome>>} */
const cases = {
  async nbody(input, options) {
    const [bodies, velocities] = [new Float32Array(await input("bodies")), new Float32Array(await input("velocities"))];
    await nbody({ steps: 1, bodies: new Float32Array(), velocities: new Float32Array() }, { groups: 1, ...options });
    await nbody({ steps: 1, bodies, velocities }, { groups: [1, 0], ...options });
    return nbody({ steps: 500, bodies, velocities }, { groups: 1, ...options });
  },
  sort: async (input, options) => sort({ data: new Uint32Array(await input("data")), out: new Uint32Array(await input("out")) }, options),
  async layouts(input, options) {
    const bodies = new BodyArray(new Uint8Array(await input("bodies")));
    const before = bodies.get(2);
    const [text, halves] = [new Uint8Array(await input("text")), new Uint16Array(await input("halves"))];
    const [small, pairs] = [new Int8Array(await input("small")), new Uint32Array(await input("pairs"))];
    const values = { text, halves, bodies, small, pairs };
    const outcome = await layouts({ scale: 0.1, shift: [1, -2, 3, -4], wide: -(2n ** 40n), flip: true, ...values }, { invocations: 7, ...options });
    const after = bodies.get(2);
    check(after.id === BigInt.asUintN(64, before.id - 2n ** 40n + 13n), "id is misplaced");
    check(after.points[1].tags[1][2] === ((before.points[1].tags[1][2] - 4) | 0), "tags are misplaced");
    return outcome;
  },
  async steps(input, options) {
    const [row, marks] = [new Float32Array(await input("row")), new Uint32Array(await input("marks"))];
    await refused(() => steps({ row, marks, rounds: 13 }, options), "13 is unlucky");
    return steps({ row, marks, rounds: 250 }, options);
  },
  async grid(input, options) {
    return grid({ out: new Uint32Array(await input("out")), seen: new Uint32Array(await input("seen")) }, { groups: [1, 65540, 2], ...options });
  },
  async names(input, options) {
    const errno = new Array_Array(new Uint8Array(await input("errno")));
    const values = { groups: 4, errno, a_x_script_error_s_n: new Uint32Array(await input("hostile")), np: new Uint32Array(await input("np")) };
    await refused(() => names({ int: 0, ...values }, options), "</script>\n#error %s%n??/\u2028é\\");
    return names({ int: 3, ...values }, options);
  },
};

/** Runs cases all at once. @param {Read} read @param {Options} options @param {Outcome["target"]} target @param {string[]} chosen */
export function runCases(read, options, target, chosen = Object.keys(cases)) {
  /** @param {string} name */
  const runCase = async (name) => {
    /** @type {Map<string, ArrayBuffer>} */
    const buffers = new Map();
    /** @type {Read} */
    const input = async (buffer) => {
      const contents = await read(`${name}.${buffer}.in`);
      buffers.set(buffer, contents);
      return contents;
    };
    const outcome = await cases[name](input, options);
    check(outcome.target === target, `${name} ran on ${outcome.target}: ${outcome.passedOver}`);
    for (const [buffer, got] of buffers) {
      check(`${new Uint8Array(got)}` === `${new Uint8Array(await read(`${name}.${buffer}.out`))}`, `${name}.${buffer} has wrong bytes`);
    }
    return outcome;
  };
  return Promise.all(chosen.map(runCase));
}

/** Each line that expects an error tests the declarations too. */
export async function tryWrongArguments() {
  const bodies = new Float32Array(12);
  const good = { steps: 1, bodies, velocities: new Float32Array(12) };
  const one = /** @type {const} */ ({ groups: 1, target: "wasm" });
  // @ts-expect-error
  await refused(() => nbody({ ...good, bodies: new Float64Array(12) }, one), "holds vec4f32, and is given Float64Array");
  // @ts-expect-error
  await refused(() => nbody({ ...good, bodies: [1, 2, 3, 4] }, one), "as Float32Array");
  // @ts-expect-error
  await refused(() => nbody({ bodies, velocities: good.velocities }, one), "`steps` is not given");
  // @ts-expect-error
  await refused(() => nbody({ ...good, step: 1 }, one), "there is no argument `step`");
  // @ts-expect-error
  await refused(() => nbody({ ...good, steps: "1" }, one), "pass a number");
  // @ts-expect-error
  await refused(() => nbody(good, { groups: 1, invocations: 1 }), "one grid");
  // @ts-expect-error
  await refused(() => sort({ data: new Uint32Array(), out: new Uint32Array() }, { groups: 1 }), "there is no option `groups`");
  for (const count of [-1, 0.5, 2 ** 32, NaN]) await refused(() => nbody({ ...good, steps: count }, one), "which is no u32");
  for (const groups of [-1, 0.5, NaN]) await refused(() => nbody(good, { ...one, groups }), "the grid is");
  await refused(() => nbody(good, { ...one, groups: 2 ** 27 + 1 }), "at most 134217728");
  await refused(() => nbody({ ...good, bodies: new Float32Array(9) }, one), "pad it to 48 bytes");
  await refused(() => nbody({ ...good, velocities: bodies.subarray(8) }, one), "share memory");

  const structs = new BodyArray(2);
  const rest = { text: new Uint8Array(), halves: new Uint16Array(), small: new Int8Array(), pairs: new Uint32Array() };
  /** @type {Parameters<typeof layouts>[0]} */
  const all = { scale: 1, shift: [0, 0, 0, 0], wide: 0n, flip: false, bodies: structs, ...rest };
  // @ts-expect-error
  await refused(() => layouts({ ...all, bodies: new Array_Array(11) }, one), "is given another struct");
  // @ts-expect-error
  await refused(() => layouts({ ...all, small: new Uint8Array() }, one), "as Int8Array");
  // @ts-expect-error
  await refused(() => layouts({ ...all, shift: [1, 2, 3] }, one), "no array of 4");
  await refused(() => layouts({ ...all, wide: 2n ** 63n }, one), "which is no i64");
  await refused(() => layouts({ ...all, scale: 1e39 }, one), "which is no f32");
  await refused(() => new BodyArray(new Uint8Array(89)), "no whole number of Body");
  await refused(() => structs.set(1, { ...structs.get(0), mass: 2, id: -1n }), "Body.id is -1");
  check(structs.bytes.every((byte) => byte === 0), "a refused struct was written");
  structs.set(1, { ...structs.get(0), id: 258n });
  check(structs.bytes[88 + 8] === 2 && structs.bytes[88 + 9] === 1, "a field is written in the wrong place");
}
