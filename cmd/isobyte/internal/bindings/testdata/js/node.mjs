// Without an argument this checks WebAssembly. With the path of Dawn's package it checks WebGPU.
import { readFile } from "node:fs/promises";
import { check, refused, runCases, tryWrongArguments } from "./checks.mjs";
import { sort } from "./sort_iso.mjs";

/** @param {string} name */
const read = async (name) => new Uint8Array(await readFile(name)).buffer;

/**
 * Gives the same WebGPU, with a change to each device that it opens.
 * @param {GPU} gpu @param {(device: GPUDevice) => void} change
 */
const changed = (gpu, change) => ({
  async requestAdapter() {
    const adapter = /** @type {GPUAdapter} */ (await gpu.requestAdapter());
    /** @param {GPUDeviceDescriptor} descriptor */
    const requestDevice = async (descriptor) => {
      const device = await adapter.requestDevice(descriptor);
      change(device);
      return device;
    };
    return { limits: adapter.limits, info: adapter.info, requestDevice };
  },
});

/** @param {ReturnType<typeof changed>} gpu @param {string} why */
async function passesOver(gpu, why) {
  const [{ passedOver = "" }] = await runCases(read, { gpu }, "wasm", ["sort"]);
  check(passedOver.includes(why), `WebGPU was passed over because ${passedOver}`);
}

if (process.argv[2]) {
  /** @type {GPU} */
  const gpu = (await import(process.argv[2])).create([]);
  // Dawn crashes once its instance is collected.
  Object.assign(globalThis, { gpu });
  await runCases(read, { gpu }, "wgsl");
  const miscompiles = changed(gpu, (device) => {
    const create = device.createShaderModule.bind(device);
    device.createShaderModule = ({ code }) => create({ code: code.replaceAll("countOneBits", "reverseBits") });
  });
  await passesOver(miscompiles, "is wrong in the case");
  const small = changed(gpu, (device) => {
    const limits = new Proxy(device.limits, { get: (real, name) => (name === "maxBufferSize" ? 65536 : Reflect.get(real, name)) });
    Object.defineProperty(device, "limits", { value: limits });
  });
  await passesOver(small, "the adapter takes 65536");
  process.exit();
}
await runCases(read, {}, "wasm");
await tryWrongArguments();
await refused(() => sort({ data: new Uint32Array(), out: new Uint32Array() }, { target: "wgsl" }), "there is no WebGPU", "UnavailableError");
