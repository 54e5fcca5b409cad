// Shows a run as it goes: a card for each engine.
import { element } from "./dom.js";
import { pictureOf } from "./picture.js";

/** @import {EngineName, Output, RunEvent, Verdict} from "./messages" */
/** @typedef {Verdict | "waiting" | "running" | "failed" | "stopped" | "skipped"} State */

/** @type {Record<EngineName, string>} */
const titles = { reference: "Reference", webgpu: "WebGPU", wasm: "WebAssembly" };

const differenceHint = "Add --check-races to see whether the program has a data race. The order of atomics can also show in a result.";

export class Results {
  /** @type {Map<EngineName, {card: HTMLElement, badge: HTMLElement, state: State}>} */
  #engines = new Map();
  #prints = element("pre", "prints");
  #exam = element("p", "note");
  /** @type {string[]} */
  #downloads = [];

  /** @param {HTMLElement} parent @param {HTMLElement} status @param {HTMLElement} staleNote */
  constructor(parent, status, staleNote) {
    this.parent = parent;
    this.status = status;
    this.staleNote = staleNote;
  }

  /** Says that what is shown is of an earlier program. */
  outdate() {
    this.staleNote.hidden = !this.parent.hasChildNodes();
  }

  clear() {
    for (const address of this.#downloads.splice(0)) URL.revokeObjectURL(address);
    this.#engines.clear();
    this.staleNote.hidden = true;
    for (const emptied of [this.#prints, this.#exam, this.parent]) emptied.replaceChildren();
    this.#say("Nothing has run. Press Run, or Ctrl+Enter.");
  }

  /** @param {EngineName[]} engines */
  begin(engines) {
    this.clear();
    for (const engine of engines) {
      const badge = element("span", "badge");
      const card = element("article", "card", element("h2", "", titles[engine], badge));
      card.dataset.engine = engine;
      this.#engines.set(engine, { card, badge, state: "waiting" });
      this.#mark(engine, "waiting");
    }
    this.parent.append(element("div", "cards", ...[...this.#engines.values()].map(({ card }) => card)), this.#prints);
    this.#say("Compiling…");
  }

  /** @param {RunEvent} event */
  show(event) {
    switch (event.kind) {
      case "started":
        this.#mark(event.engine, "running");
        return this.#say(`Running: ${titles[event.engine]}…`);
      case "printed":
        return this.#prints.append(event.text);
      case "finished": {
        const note = element("p", "note", `${event.driver}, ${Math.round(event.milliseconds).toLocaleString("en")} ms with compiling`);
        const hints = event.verdict === "differs" ? [element("p", "note", differenceHint)] : [];
        return this.#mark(event.engine, event.verdict, note, ...hints, ...event.outputs.map((output) => this.#output(output)));
      }
      case "failed":
        return this.#mark(event.engine, "failed", element("pre", "failure", event.error));
      case "examined":
        this.#exam.textContent = event.text;
        return this.#engines.get("webgpu")?.card.append(this.#exam);
      case "ended":
        if (!event.error) return this.#conclude();
        this.parent.replaceChildren(element("pre", "failure", event.error));
        return this.#say("The program cannot run.", "bad");
    }
  }

  stop() {
    for (const engine of this.#in("running")) this.#mark(engine, "stopped");
    for (const engine of this.#in("waiting")) this.#mark(engine, "skipped");
    this.#exam.textContent &&= "The test of the adapter was stopped.";
    this.#say("Stopped.");
  }

  #conclude() {
    for (const engine of this.#in("waiting")) this.#mark(engine, "skipped");
    /** @param {State} state */
    const named = (state) => this.#in(state).map((engine) => titles[engine]).join(" and ");
    if (named("differs")) this.#say(`${named("differs")} gave other bytes than the reference.`, "bad");
    else if (named("failed")) this.#say(`Failed: ${named("failed")}.`, "bad");
    else if (named("same")) this.#say(`${named("same")} gave the same bytes as the reference.`, "good");
    else this.#say("Done. Nothing was compared.");
  }

  /** @param {State} wanted */
  #in(wanted) {
    return [...this.#engines].filter(([, { state }]) => state === wanted).map(([engine]) => engine);
  }

  /** @param {EngineName} engine @param {State} state @param {(Node | string)[]} details */
  #mark(engine, state, ...details) {
    const shown = this.#engines.get(engine);
    if (!shown) return;
    shown.state = shown.badge.textContent = shown.card.dataset.state = state;
    shown.card.append(...details);
  }

  /** @param {string} text @param {"" | "good" | "bad"} tone */
  #say(text, tone = "") {
    this.status.textContent = text;
    this.status.className = tone;
  }

  /** @param {Output} output */
  #output({ name, bytes, Digest, ElementType, Elements, Preview }) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    this.#downloads.push(href);
    const save = Object.assign(element("a", "", "Save"), { href, download: `${name}.bin`, ariaLabel: `Save ${name}` });
    return element(
      "section",
      "output",
      element("h3", "", element("code", "", name), element("span", "note", `[${Elements}]${ElementType}`), save),
      pictureOf(bytes) ?? Object.assign(element("pre", "values", Preview), { tabIndex: 0 }),
      element("p", "note", "SHA-256 ", element("code", "digest", Digest)),
    );
  }
}
