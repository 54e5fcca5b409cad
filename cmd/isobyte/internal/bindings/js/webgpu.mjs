// The engine of the wgsl target.
import { LimitError, roundUp } from "./runtime.mjs";

/** @import {Action, Dispatch, Engine, Manifest, Memory, Part} from "./runtime.mjs" */
/** @typedef {Exclude<Action, Dispatch> | Dispatch & {counts: number[]}} Command A dispatch of a size that the device takes. */

// Node's WebGPU does not make these constants global.
const usage = { mapRead: 0x1, copyFrom: 0x4, copyTo: 0x8, uniform: 0x40, storage: 0x80 };
const computeStage = 0x4;
const mapForReading = 0x1;

/** Each launch of a submission has its own parameter block, this far from the last. */
const blockStride = 512;
const launchesPerSubmission = 256;
/** Freed buffers last until their submission is done, so it ends when they hold this much. */
const mostFreedBytes = 64 * 2 ** 20;

/** @satisfies {Record<string, (manifest: Manifest) => number>} */
const needs = {
  maxStorageBuffersPerShaderStage: ({ resources }) => resources.length - 1,
  maxComputeInvocationsPerWorkgroup: ({ workgroup_size: [x, y, z] }) => x * y * z,
  maxComputeWorkgroupSizeX: ({ workgroup_size: size }) => size[0],
  maxComputeWorkgroupSizeY: ({ workgroup_size: size }) => size[1],
  maxComputeWorkgroupSizeZ: ({ workgroup_size: size }) => size[2],
  maxComputeWorkgroupStorageSize: ({ workgroup_bytes: bytes }) => bytes,
};

/**
 * Opens a device with as much as the adapter offers of each limit that code or buffers can pass.
 * It is not qualified; see exam.mjs.
 * @param {GPU | undefined} gpu
 */
export async function openWebGPU(gpu) {
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error(gpu ? "WebGPU finds no adapter" : "there is no WebGPU");
  const raised = [...Object.keys(needs), "maxStorageBufferBindingSize", "maxBufferSize"];
  const requiredLimits = Object.fromEntries(raised.map((name) => [name, Reflect.get(adapter.limits, name)]));
  const { vendor, architecture, description } = adapter.info;
  return engineOn(await adapter.requestDevice({ requiredLimits }), [vendor, architecture, description].filter(Boolean).join(" "));
}

/** @param {GPUDevice} device @param {string} driver @returns {Engine & {device: GPUDevice}} */
export function engineOn(device, driver) {
  /** @type {WeakMap<Part, GPUComputePipeline>} */
  const compiled = new WeakMap();
  return {
    target: "wgsl",
    driver,
    device,
    async execute(parts, actions, results) {
      await Promise.all(parts.map(async (part) => compiled.has(part) || compiled.set(part, await compile(device, part))));
      const queue = new Submissions(device, compiled, commandsOf(actions, device.limits.maxComputeWorkgroupsPerDimension));
      try {
        while (await checked(device, () => queue.submitSome())) await device.queue.onSubmittedWorkDone();
        const copies = await checked(device, () => queue.copyOut(results));
        await Promise.all(copies.map((copy) => copy.mapAsync(mapForReading)));
        const after = copies.map((copy) => copy.getMappedRange());
        for (const [i, { contents }] of results.entries()) contents?.set(new Uint8Array(after[i], 0, contents.length));
      } finally {
        queue.destroy();
      }
    },
  };
}

/** Does work, and throws the first error that the device finds in it. @template T @param {GPUDevice} device @param {() => T} work */
async function checked(device, work) {
  /** @type {GPUErrorFilter[]} */
  const filters = ["validation", "internal", "out-of-memory"];
  for (const filter of filters) device.pushErrorScope(filter);
  const outcome = (async () => work())();
  const [result, memory, ...others] = await Promise.all([outcome, ...filters.map(() => device.popErrorScope())]);
  if (memory) throw new LimitError(`WebGPU is out of memory: ${memory.message}. Fix: split the data.`);
  for (const error of others) if (error) throw new Error(`WebGPU failed: ${error.message}`);
  return result;
}

/** @param {GPUDevice} device @param {Part} part */
async function compile(device, { manifest, text = "" }) {
  for (const [name, needOf] of Object.entries(needs)) {
    const offered = Reflect.get(device.limits, name);
    if (needOf(manifest) > offered) {
      throw new LimitError(`the code needs ${name} of ${needOf(manifest)}, and the adapter has ${offered}. Fix: run it on wasm.`);
    }
  }
  /** @type {GPUBindGroupLayoutEntry[]} */
  const entries = manifest.resources.map(({ kind, slot, writable }) => ({
    binding: slot,
    visibility: computeStage,
    buffer: { type: kind === "parameters" ? "uniform" : writable ? "storage" : "read-only-storage" },
  }));
  const descriptor = await checked(device, () => ({
    layout: device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] }),
    compute: { module: device.createShaderModule({ code: text }), entryPoint: manifest.entry_point },
  }));
  return device.createComputePipelineAsync(descriptor);
}

/** Cuts each dispatch into launches. @param {Iterable<Action>} actions @param {number} perAxis @returns {Generator<Command>} */
function* commandsOf(actions, perAxis) {
  for (const action of actions) {
    if (action.kind !== "dispatch") {
      yield action;
      continue;
    }
    const { groups } = action;
    // Software drivers count the workgroups of a launch in a signed 32-bit integer.
    let room = 2 ** 31 - 1;
    const step = groups.map((count) => {
      const most = Math.min(count, perAxis, room);
      room = Math.floor(room / most);
      return most;
    });
    for (let z = 0; z < groups[2]; z += step[2]) {
      for (let y = 0; y < groups[1]; y += step[1]) {
        for (let x = 0; x < groups[0]; x += step[0]) {
          const block = action.block.slice();
          block.set([x, y, z]);
          yield { ...action, block, counts: step.map((most, axis) => Math.min(most, groups[axis] - block[axis])) };
        }
      }
    }
  }
}

/** The buffers and commands of one run. */
class Submissions {
  /** @type {Map<Memory, GPUBuffer>} */
  buffers = new Map();
  /** @type {GPUBuffer[]} Those that only the latest submission needs. */
  passing = [];

  /** @param {GPUDevice} device @param {WeakMap<Part, GPUComputePipeline>} compiled @param {Iterator<Command>} commands */
  constructor(device, compiled, commands) {
    this.device = device;
    this.compiled = compiled;
    this.commands = commands;
  }

  /** @param {Memory} memory */
  bufferOf(memory) {
    return /** @type {GPUBuffer} */ (this.buffers.get(memory));
  }

  /** Submits the next commands, and tells whether more may follow. */
  submitSome() {
    for (const buffer of this.passing) buffer.destroy();
    const blocks = this.device.createBuffer({ size: launchesPerSubmission * blockStride, usage: usage.uniform | usage.copyTo });
    this.passing = [blocks];
    const encoder = this.device.createCommandEncoder();
    let more = true;
    for (let launches = 0, freed = 0; launches < launchesPerSubmission && freed < mostFreedBytes; ) {
      const { value, done } = this.commands.next();
      if (done) {
        more = false;
        break;
      } else if (value.kind === "dispatch") {
        this.launch(encoder, value, { buffer: blocks, offset: blockStride * launches++, size: value.block.byteLength });
      } else if (value.kind === "allocate") {
        this.allocate(value.memory);
      } else if (value.kind === "clear") {
        encoder.clearBuffer(this.bufferOf(value.memory));
      } else {
        freed += value.memory.size;
        this.passing.push(this.bufferOf(value.memory));
        this.buffers.delete(value.memory);
      }
    }
    this.device.queue.submit([encoder.finish()]);
    return more;
  }

  /** @param {Memory} memory */
  allocate(memory) {
    const { limits } = this.device;
    // WebGPU binds no empty buffer, and copies whole words.
    const size = roundUp(memory.size || 16, 4);
    const most = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);
    if (size > most) throw new LimitError(`a buffer has ${size} bytes, and the adapter takes ${most}. Fix: split it, or run on wasm.`);
    const mappedAtCreation = memory.contents !== undefined;
    const buffer = this.device.createBuffer({ size, usage: usage.storage | usage.copyFrom | usage.copyTo, mappedAtCreation });
    this.buffers.set(memory, buffer);
    if (!memory.contents) return;
    new Uint8Array(buffer.getMappedRange()).set(memory.contents);
    buffer.unmap();
  }

  /** @param {GPUCommandEncoder} encoder @param {Dispatch & {counts: number[]}} command @param {Required<GPUBufferBinding>} parameters */
  launch(encoder, { part, block, memories, counts: [x, y, z] }, parameters) {
    const pipeline = /** @type {GPUComputePipeline} */ (this.compiled.get(part));
    this.device.queue.writeBuffer(parameters.buffer, parameters.offset, block);
    const entries = part.manifest.resources.map(({ kind, slot }, i) => ({
      binding: slot,
      resource: kind === "parameters" ? parameters : { buffer: this.bufferOf(memories[i]) },
    }));
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(x, y, z);
    pass.end();
  }

  /** Copies buffers to ones that the host can read. @param {Memory[]} memories */
  copyOut(memories) {
    const encoder = this.device.createCommandEncoder();
    const copies = memories.map((memory) => {
      const from = this.bufferOf(memory);
      const copy = this.device.createBuffer({ size: from.size, usage: usage.mapRead | usage.copyTo });
      this.passing.push(copy);
      encoder.copyBufferToBuffer(from, 0, copy, 0, from.size);
      return copy;
    });
    this.device.queue.submit([encoder.finish()]);
    return copies;
  }

  destroy() {
    for (const buffer of [...this.passing, ...this.buffers.values()]) buffer.destroy();
  }
}
