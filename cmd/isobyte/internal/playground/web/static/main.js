// Joins the controls to the editor, the workers and the address.
import { addressOf, readAddress } from "./address.js";
import { byId } from "./dom.js";
import { Editor, listingView } from "./editor.js";
import { messageOf } from "./exam.mjs";
import { Results } from "./results.js";
import { Runner, coalesced, startAnalysis } from "./workers.js";

/** @import {EngineName, Program} from "./messages" */

const pauseMilliseconds = 250;
/** @type {EngineName[]} The reference goes first, so that a kernel which never ends does not reach the GPU. */
const engineNames = ["reference", "webgpu", "wasm"];

const examplePicker = byId("example", HTMLSelectElement);
const targetPicker = byId("target", HTMLSelectElement);
const flags = byId("flags", HTMLTextAreaElement);
const runButton = byId("run", HTMLButtonElement);
const status = byId("status", HTMLElement);
const codeTab = byId("show-code", HTMLInputElement);
const resultTab = byId("show-result", HTMLInputElement);
/** @param {EngineName} engine */
const checkboxOf = (engine) => byId(`on-${engine}`, HTMLInputElement);

async function main() {
  const [module] = await Promise.all([WebAssembly.compileStreaming(fetch("compiler.wasm")), offerWebGPU()]);
  const ask = startAnalysis(module);
  const { Examples, Targets, Words } = await ask("catalog", {});
  examplePicker.append(...Examples.map(({ Name }) => new Option(Name)));
  targetPicker.append(...Targets.map((name) => new Option(name, name, false, name === "wgsl")));

  const editor = new Editor(byId("editor", HTMLElement), byId("problems", HTMLElement), Words, ask, edited);
  const showListing = listingView(byId("listing", HTMLElement));
  const results = new Results(byId("results", HTMLElement), status, byId("stale", HTMLElement));
  const runner = new Runner(module, (event) => {
    results.show(event);
    labelButton();
  });
  /** @returns {Program} */
  const program = () => ({ Source: editor.text, Flags: flags.value });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;

  const refresh = coalesced(async () => {
    await editor.check();
    if (codeTab.checked) showListing(await ask("listing", { ...program(), Target: targetPicker.value }).catch(messageOf));
  });

  function record() {
    const current = program();
    const example = Examples.find(({ Source }) => Source === current.Source);
    examplePicker.value = example?.Name ?? "";
    history.replaceState(null, "", addressOf(current, example));
  }

  function edited() {
    results.outdate();
    clearTimeout(pause);
    pause = setTimeout(() => {
      record();
      void refresh();
    }, pauseMilliseconds);
  }

  function load() {
    if (runner.running) runner.stop();
    ({ Source: editor.text, Flags: flags.value } = readAddress(Examples));
    results.clear();
    labelButton();
    record();
    void refresh();
  }

  function labelButton() {
    runButton.textContent = runner.running ? "Stop" : "Run";
  }

  function runOrStop() {
    resultTab.checked = true;
    if (runner.running) {
      runner.stop();
      results.stop();
    } else {
      const ticked = engineNames.filter((engine) => checkboxOf(engine).checked);
      /** @type {EngineName[]} */
      const engines = ticked.length > 0 ? ticked : ["reference"];
      results.begin(engines);
      runner.start(program(), engines);
      byId("outcome", HTMLElement).scrollIntoView(); // In a narrow window it lies below the editor.
    }
    labelButton();
  }

  examplePicker.onchange = () => {
    const example = examplePicker.value;
    record();
    // This makes a new entry in the history, so Back returns to what was typed.
    location.hash = new URLSearchParams({ example }).toString();
  };
  window.onhashchange = load;
  flags.oninput = edited;
  codeTab.onchange = targetPicker.onchange = refresh;
  runButton.onclick = runOrStop;
  document.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    runOrStop();
  };
  load();
  runButton.disabled = examplePicker.disabled = flags.disabled = false;
}

async function offerWebGPU() {
  if (await navigator.gpu?.requestAdapter()) return;
  Object.assign(checkboxOf("webgpu"), { checked: false, disabled: true });
  checkboxOf("wasm").checked = true;
  byId("no-webgpu", HTMLElement).hidden = false;
}

main().catch((error) => {
  status.className = "bad";
  status.textContent = `The compiler did not load: ${messageOf(error)}. Fix: serve the whole folder over HTTP, with .wasm as application/wasm.`;
});
