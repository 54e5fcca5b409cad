// Opens the page in Chromium. browser_test.go serves it, and sets the environment.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { chromium } from "playwright-core";

/** @import {Browser, BrowserContextOptions, Page} from "playwright-core" */

const { PLAYGROUND_URL: home = "", CHROMIUM, ISOBYTE_THOROUGH } = process.env;

export const onlyThorough = { skip: !ISOBYTE_THOROUGH && "ISOBYTE_THOROUGH is not set" };

const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"];
const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
const swiftShader = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

/** @param {{webgpu: boolean}} options */
export const launch = ({ webgpu }) =>
  chromium.launch({ executablePath: CHROMIUM, args: [...offline, loopbackOnly, ...(webgpu ? swiftShader : ["--disable-gpu"])] });

/** Gives the page once it is ready, and a list that gathers what must not happen. @param {Browser} browser @param {BrowserContextOptions} [options] */
export async function open(browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(180_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(`a request for ${request.url()}`));
  await page.goto(home);
  assert.deepEqual(faults, []);
  await page.locator("#run:enabled, #status.bad").first().waitFor();
  assert.match(await page.locator("#status").innerText(), /^Nothing has run/);
  return { page, faults };
}

/** Follows a link to the same page. @param {Page} page @param {Record<string, string>} fields */
export function visit(page, fields) {
  return page.evaluate(async (fragment) => {
    const loaded = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    location.hash = `${fragment}&visit`; // The page drops the last field, so the address always changes.
    await loaded;
  }, new URLSearchParams(fields).toString());
}

/** Runs by the keyboard, and gives the final status. @param {Page} page */
export async function run(page) {
  await page.keyboard.press("Control+Enter");
  await page.getByRole("button", { name: "Run", exact: true }).waitFor();
  return page.locator("#status").innerText();
}

/** Runs a program with one output, and expects these bytes of each engine. @param {Page} page @param {number} engines @param {NodeJS.TypedArray} bytes */
export async function expectBytes(page, engines, bytes) {
  assert.match(await run(page), /gave the same bytes/, await page.locator("#results").innerText());
  const digest = createHash("sha256").update(bytes).digest("hex");
  assert.deepEqual(await page.locator(".digest").allInnerTexts(), Array(engines).fill(digest));
}
