// An outside runner for WGSL on Dawn, whose compiler is Tint. See docs/runners.md.
// It needs the npm package webgpu, which `make tools` installs under ISOBYTE_HOME.
// @ts-check
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** @typedef {{kind: "buffer" | "parameters", slot: number, writable: boolean}} Resource */
/** @typedef {{entry_point: string, resources: Resource[]}} Manifest */
/** @typedef {{resources: Resource[], pipeline: GPUComputePipeline}} Kernel */
/** @typedef {{verb: string, parts: Buffer<ArrayBuffer>[]}} Message */

/** WebGPU refuses to bind an empty buffer, so each holds at least the largest element. */
const minimumBufferBytes = 16;

/** @param {string} verb @param {...(Buffer | string)} parts */
function send(verb, ...parts) {
  process.stdout.write(`${[verb, ...parts.map((part) => Buffer.byteLength(part))].join(" ")}\n`);
  for (const part of parts) process.stdout.write(part);
}

/** Yields each message on standard input. @returns {AsyncGenerator<Message>} */
async function* receive() {
  const chunks = process.stdin[Symbol.asyncIterator]();
  let pending = Buffer.alloc(0);
  const more = async () => {
    if (pending.length === 0) pending = (await chunks.next()).value ?? pending;
    return pending.length > 0;
  };
  /** @param {number} size */
  const take = async (size) => {
    const part = Buffer.alloc(size);
    for (let filled = 0; filled < size; ) {
      if (!(await more())) throw new Error("the request is cut off");
      const copied = pending.copy(part, filled);
      filled += copied;
      pending = pending.subarray(copied);
    }
    return part;
  };
  while (await more()) {
    let line = "";
    while (!line.endsWith("\n")) line += await take(1);
    const [verb, ...sizes] = line.trim().split(" ");
    const parts = [];
    for (const size of sizes) parts.push(await take(Number(size)));
    yield { verb, parts };
  }
}

/** Returns Dawn, or nothing when its package is not installed. @returns {Promise<GPU | undefined>} */
async function loadDawn() {
  let path;
  try {
    path = createRequire(join(process.env.ISOBYTE_HOME ?? process.cwd(), "tint", "index.js")).resolve("webgpu");
  } catch {
    return undefined;
  }
  const { create, globals } = await import(pathToFileURL(path).href);
  Object.assign(globalThis, globals);
  return create([]);
}

/** Opens a device with all of the adapter's limits, and greets the host. @param {GPUAdapter} adapter */
async function open(adapter) {
  /** @type {Record<string, number>} */
  const limits = {};
  for (const name in adapter.limits) {
    const value = Reflect.get(adapter.limits, name);
    if (typeof value === "number") limits[name] = value;
  }
  const { info } = adapter;
  const device = await adapter.requestDevice({ requiredLimits: limits });
  const greeting = {
    protocol: 1,
    driver: `Dawn on ${info.device}, ${info.description}`,
    gpu: !info.isFallbackAdapter && info.architecture !== "software",
    limits: {
      workgroup_size: [limits.maxComputeWorkgroupSizeX, limits.maxComputeWorkgroupSizeY, limits.maxComputeWorkgroupSizeZ],
      invocations: limits.maxComputeInvocationsPerWorkgroup,
      workgroup_bytes: limits.maxComputeWorkgroupStorageSize,
      buffers: limits.maxStorageBuffersPerShaderStage,
      buffer_bytes: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize),
      groups: Array(3).fill(limits.maxComputeWorkgroupsPerDimension),
    },
  };
  send("ready", JSON.stringify(greeting));
  return device;
}

/**
 * Runs work, and throws the first error that the device reports meanwhile.
 * @template T @param {GPUDevice} device @param {() => T} work @returns {Promise<T>}
 */
async function checked(device, work) {
  /** @type {GPUErrorFilter[]} */
  const filters = ["validation", "out-of-memory", "internal"];
  for (const filter of filters) device.pushErrorScope(filter);
  const result = work();
  const error = (await Promise.all(filters.map(() => device.popErrorScope()))).find(Boolean);
  if (error) throw new Error(error.message);
  return result;
}

/** @param {GPUDevice} device @param {Manifest} manifest @param {string} code @returns {Promise<Kernel>} */
function load(device, { resources, entry_point: entryPoint }, code) {
  /** @type {GPUBindGroupLayoutEntry[]} */
  const entries = resources.map(({ kind, slot, writable }) => ({
    binding: slot,
    visibility: GPUShaderStage.COMPUTE,
    buffer: { type: kind === "parameters" ? "uniform" : writable ? "storage" : "read-only-storage" },
  }));
  return checked(device, () => {
    const compute = { module: device.createShaderModule({ code }), entryPoint };
    const layout = device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] });
    return { resources, pipeline: device.createComputePipeline({ layout, compute }) };
  });
}

/**
 * Runs one launch, and returns the parts of the reply.
 * @param {GPUDevice} device @param {Kernel} kernel @param {Buffer<ArrayBuffer>[]} parts @returns {Promise<Buffer[]>}
 */
async function run(device, { resources, pipeline }, [shape, parameters, ...buffers]) {
  const contents = [...buffers, parameters];
  /** @type {GPUBuffer[]} */
  const made = [];
  /** @param {Buffer} data @param {number} usage */
  const allocate = (data, usage) => {
    const size = Math.max(data.length, minimumBufferBytes);
    made.push(device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST }));
    return made[made.length - 1];
  };
  try {
    const start = process.hrtime.bigint();
    const outputs = await checked(device, () => {
      const entries = resources.map(({ kind, slot }, i) => {
        const usage = kind === "parameters" ? GPUBufferUsage.UNIFORM : GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
        const buffer = allocate(contents[i], usage);
        device.queue.writeBuffer(buffer, 0, contents[i]);
        return { binding: slot, resource: { buffer } };
      });
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(shape.readUInt32LE(0), shape.readUInt32LE(4), shape.readUInt32LE(8));
      pass.end();
      const outputs = buffers.flatMap((data, i) => {
        if (!resources[i].writable) return [];
        const staging = allocate(data, GPUBufferUsage.MAP_READ);
        encoder.copyBufferToBuffer(entries[i].resource.buffer, 0, staging, 0, staging.size);
        return [{ data, staging }];
      });
      device.queue.submit([encoder.finish()]);
      return outputs;
    });
    await device.queue.onSubmittedWorkDone();
    const nanoseconds = Buffer.alloc(8);
    nanoseconds.writeBigUInt64LE(process.hrtime.bigint() - start);
    for (const { data, staging } of outputs) {
      await staging.mapAsync(GPUMapMode.READ);
      data.set(new Uint8Array(staging.getMappedRange(), 0, data.length));
    }
    return [nanoseconds, ...outputs.map(({ data }) => data)];
  } finally {
    for (const buffer of made) buffer.destroy();
  }
}

/** @param {GPUDevice} device */
async function serve(device) {
  /** @type {Kernel | undefined} */
  let kernel;
  for await (const { verb, parts } of receive()) {
    try {
      if (verb === "load") {
        kernel = await load(device, JSON.parse(parts[0].toString()), parts[1].toString());
        send("ok");
      } else if (verb === "run" && kernel) {
        send("ok", ...(await run(device, kernel, parts)));
      } else {
        send("error", `unexpected request ${verb}`);
      }
    } catch (error) {
      send("error", error instanceof Error ? error.message : String(error));
    }
  }
}

// Dawn crashes once its instance is collected, so a global holds it.
const dawn = await loadDawn();
Object.assign(globalThis, { dawn });
const adapter = await dawn?.requestAdapter();
if (adapter) {
  await serve(await open(adapter));
} else {
  const problem = dawn ? "Dawn finds no adapter" : "the npm package webgpu is not installed";
  send("unavailable", JSON.stringify({ problem, fix: "run `make tools` in a checkout of isobyte" }));
}
process.stdout.end(() => process.exit());
