import assert from "node:assert/strict";
import { test } from "node:test";
import { expectBytes, launch, onlyThorough, open, run, visit } from "./browser.js";

/** @import {Page} from "playwright-core" */

/** @param {string} body */
const kernel = (body) => `readwrite out []u32\nparam n u32\nkernel workgroup_size(4) {\n\ti := invocation_id.x\n\t${body}\n}\n`;
const flags = "-n 4 --zero out=4 --param n=3";
const times = { program: kernel("out[i] = i * n"), flags };
const timesThree = Uint32Array.of(0, 3, 6, 9);
const endless = { program: kernel("while out[i] != n { out[i] += 2 }"), flags };

/** @param {Page} page @param {string} engine */
async function stopsOn(page, engine) {
  await visit(page, endless);
  await page.click("#run");
  await page.locator(`[data-engine=${engine}][data-state=running]`).waitFor();
  await page.waitForTimeout(500); // Time to get into the loop.
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await page.locator(`[data-engine=${engine}] .badge`).innerText(), "stopped");
}

test("with WebGPU", async (t) => {
  const browser = await launch({ webgpu: true });
  t.after(() => browser.close());
  const { page, faults } = await open(browser);
  await page.check("#on-wasm");

  await t.test("a kernel runs on every engine, with the inputs as typed", async () => {
    await visit(page, times);
    await page.fill("#flags", "--groups 1 --set out=9,9,9,9,9 --param n=5");
    await expectBytes(page, 3, Uint32Array.of(0, 5, 10, 15, 9));
  });

  await t.test("a pipeline runs", async () => {
    const program = `readwrite out []u32
kernel double(from, to []u32) workgroup_size(4) { to[invocation_id.x] = 2 * from[invocation_id.x] }
pipeline {
	temporary half [len(out)]u32
	double(out, half) invocations(len(out))
	double(half, out) invocations(len(out))
}`;
    await visit(page, { program, flags: "--set out=1,2,3,4,5" });
    await expectBytes(page, 3, Uint32Array.of(4, 8, 12, 16, 20));
  });

  await t.test("a picture is drawn", async () => {
    const file = [...Buffer.from("P5 2 1 255\n"), 10, 200];
    await visit(page, { program: "readwrite p []u8\nkernel workgroup_size(1) { p[11] += 1 }", flags: `-n 1 --set p=${file}` });
    await run(page);
    const pixels = await page.locator("[data-engine=webgpu] canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => [
      ...(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? []),
    ]);
    assert.deepEqual(pixels, [11, 11, 11, 255, 200, 200, 200, 255]);
  });

  await t.test("an error shows in place, and the address keeps the edit", async () => {
    await visit(page, times);
    await page.getByLabel("Program", { exact: true }).press("Control+End");
    await page.keyboard.insertText("const é = /* 😀 */ nowhere");
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "nowhere");
    assert.match(await page.locator("#problems").innerText(), /error 7:\d+ .*nowhere.*Fix: /);
    assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("program"), `${times.program}const é = /* 😀 */ nowhere`);
    assert.equal(await run(page), "The program cannot run.");
  });

  await t.test("a target's code can be read", async () => {
    await visit(page, times);
    await page.getByText("Code", { exact: true }).click();
    await page.locator("#listing", { hasText: "@compute" }).waitFor();
    await page.selectOption("#target", "spirv");
    await page.locator("#listing", { hasText: "OpEntryPoint" }).waitFor();
  });

  await t.test("a link runs nothing, and its text stays text", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    await visit(page, { program: kernel(`assert(n == 0, "${markup}")`), flags });
    assert.match(await page.locator("#status").textContent() ?? "", /^Nothing has run/);
    assert.equal(await run(page), "Failed: Reference.");
    assert.ok((await page.locator(".failure").innerText()).includes(markup));
    assert.deepEqual(await page.locator(".badge").allInnerTexts(), ["failed", "skipped", "skipped"]);
    assert.equal(await page.locator("#results img").count(), 0);
  });

  await t.test("an endless kernel stops on the reference", async () => {
    await stopsOn(page, "reference");
    await visit(page, times);
    await expectBytes(page, 3, timesThree);
  });

  await t.test("a kernel that waits forever only on the GPU ends with an error", onlyThorough, async () => {
    // The reference runs these workgroups in lockstep, and SwiftShader runs only a few at a time.
    const program = `readwrite arrived []u32
kernel workgroup_size(1) {
	atomic_add(arrived[0], 1)
	while atomic_or(arrived[0], 0) < num_workgroups.x {}
}`;
    await page.uncheck("#on-wasm");
    await visit(page, { program, flags: "--groups 64 --zero arrived=1" });
    assert.equal(await run(page), "Failed: WebGPU.");
    assert.match(await page.locator(".failure").innerText(), /a loop had not ended.*waits for another/);
    await page.check("#on-wasm");
  });

  await t.test("a loop runs beside as many buffers as the adapter binds", onlyThorough, async () => {
    const most = await page.evaluate(async () => (await navigator.gpu.requestAdapter())?.limits.maxStorageBuffersPerShaderStage ?? 0);
    const names = Array.from({ length: most - 1 }, (_, k) => `b${k}`);
    const program = names.map((name) => `readonly ${name} []u32\n`).join("") + kernel("for _ in 0..n { atomic_add(out[i], i) }");
    await visit(page, { program, flags: `${flags} ${names.map((name) => `--zero ${name}=1`).join(" ")}` });
    await expectBytes(page, 3, timesThree);
  });

  await t.test("every example gives the reference's bytes", onlyThorough, async () => {
    for (const example of await page.locator("#example option:enabled").allInnerTexts()) {
      await visit(page, { example });
      assert.equal(await run(page), "WebGPU and WebAssembly gave the same bytes as the reference.", example);
    }
  });

  await t.test("other bytes are reported", onlyThorough, async () => {
    // The reference lets all invocations load before any stores, and the wasm target runs them one by one.
    await visit(page, { program: kernel("out[0] += n"), flags });
    assert.match(await run(page), /gave other bytes than the reference/);
  });

  await t.test("without the reference, long loops give the right bytes, and the adapter is tested", onlyThorough, async () => {
    await page.uncheck("#on-reference");
    await visit(page, { program: kernel("out[i] += 1\n\tfor _ in 0..n { barrier; for _ in 0..i { out[i] += 2 } }"), flags: "-n 4 --set out=1,1,1,1 --param n=1000" });
    assert.equal(await run(page), "Done. Nothing was compared.");
    assert.match(await page.locator("[data-engine=webgpu]").innerText(), /unchecked.*\n2 2002 4002 6002\n.*none of the faults/s);
  });

  await t.test("an endless kernel ends by itself on WebGPU alone, or is stopped", async () => {
    await page.uncheck("#on-reference");
    await page.uncheck("#on-wasm");
    await visit(page, endless);
    assert.equal(await run(page), "Failed: WebGPU.");
    assert.match(await page.locator(".failure").innerText(), /a loop had not ended/);
    await stopsOn(page, "webgpu");
    await page.check("#on-reference");
    await visit(page, times);
    await expectBytes(page, 2, timesThree);
  });

  assert.deepEqual(faults, []);
});

test("without WebGPU, in a narrow window", async (t) => {
  const browser = await launch({ webgpu: false });
  t.after(() => browser.close());
  const { page, faults } = await open(browser, { viewport: { width: 360, height: 700 } });
  assert.ok(await page.locator("#no-webgpu").isVisible());
  await visit(page, times);
  await expectBytes(page, 2, timesThree);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(faults, []);
});
