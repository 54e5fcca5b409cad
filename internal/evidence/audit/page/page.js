// @ts-check
"use strict";

/**
 * @typedef {{first: number, lines: number[], marked?: number[]}} Listing
 * @typedef {{target: string, claimed: boolean, support: string, source?: string, reason?: string,
 *   cases: number, evidence: string, proven: boolean, unproven?: string, certificate?: string, model?: string}} Cell
 * @typedef {{row: ?Listing, program: ?Listing, code: ?Listing, cases: ?Listing}} CellListings
 * @typedef {{name: string, kind: string, since?: string, signature?: string, source: string, features?: string[],
 *   targets: Cell[], spec_row: ?Listing, listings: CellListings[]}} Form
 * @typedef {{name: string, setup: string, driver: string, platform?: string, date: string, changes?: string[]}} Certificate
 * @typedef {{caveats: string[], certificates: Certificate[]}} Target
 */

/** @param {string} id */
const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{lines: string[], forms: Record<string, Form>, targets: Target[]}} */
const details = JSON.parse(byID("details").textContent ?? "");
const filters = /** @type {HTMLFormElement} */ (byID("filters"));
const matrix = /** @type {HTMLTableElement} */ (byID("matrix"));
const rows = /** @type {HTMLTableRowElement[]} */ ([...matrix.querySelectorAll("tr[data-form]")]);
const headings = [...matrix.rows[0].cells];
const firstTargetColumn = 2;

/** @type {?HTMLButtonElement} */
let opened = null;

/** @param {HTMLTableRowElement} row */
const formOf = (row) => details.forms[row.dataset.form ?? ""];

/** @type {Record<string, (cell: Cell, form: Form) => boolean>} */
const tests = {
  "": () => true,
  unbacked: (cell) => cell.claimed && ["compiled only", "stale", "none"].includes(cell.evidence),
  unproven: (cell) => cell.claimed && !cell.proven,
  proven: (cell) => cell.proven,
  expanded: (cell) => cell.support === "emulated",
  missing: (cell, form) => !form.features && (cell.support === "unsupported" || cell.support === "unclaimed"),
};

/** @type {Record<string, string>} */
const supportNotes = {
  native: "native: the table has text for it",
  emulated: "expanded: built from other rows, by the spec's expansion",
  "by passes": "by passes: turned into other forms before it reaches the table",
  unclaimed: "unclaimed: past the target's claim, or of no use to it",
};

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (filters.elements.namedItem(name));

/**
 * @param {HTMLTableRowElement} row
 * @param {boolean[]} hiddenColumns
 */
function hideColumns(row, hiddenColumns) {
  for (const [column, hidden] of hiddenColumns.entries()) row.cells[column].hidden = hidden;
}

function applyFilters() {
  const [name, kind, since, target, show] = ["name", "kind", "since", "target", "show"].map((key) => field(key).value);
  const words = name.toLowerCase().split(/\s+/);
  const hiddenColumns = headings.map((heading) => target !== "" && (heading.dataset.target ?? target) !== target);
  hideColumns(matrix.rows[0], hiddenColumns);
  for (const row of rows) {
    const form = formOf(row);
    row.hidden = !(
      words.every((word) => form.name.toLowerCase().includes(word)) &&
      [form.kind, ""].includes(kind) &&
      [form.since, ""].includes(since) &&
      form.targets.some((cell) => [cell.target, ""].includes(target) && tests[show](cell, form))
    );
    hideColumns(row, hiddenColumns);
  }
  for (const section of matrix.tBodies) {
    section.hidden = !section.querySelector("tr[data-form]:not([hidden])");
  }
  const shown = rows.filter((row) => !row.hidden).length;
  byID("count").textContent = `${shown} of ${rows.length} forms`;
  byID("nothing").hidden = shown > 0;
}

/**
 * Strings go in as text, never as markup.
 * @param {string} tag
 * @param {...(string|Node)} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} title
 * @param {string} note
 * @param {?Listing} listing
 */
function listingSection(title, note, listing) {
  if (!listing) return [];
  const lines = listing.lines.map((place, i) => {
    const line = element(listing.marked?.includes(i) ? "mark" : "span", details.lines[place].replaceAll("\t", "  ") + "\n");
    line.dataset.line = String(listing.first + i);
    return line;
  });
  return [element("h3", title, " ", element("small", note)), element("pre", ...lines)];
}

/** @param {Certificate} certificate */
function describeCertificate({ name, setup, driver, platform, date, changes }) {
  const stale = changes ? `; stale, as ${changes.join(", and ")}` : "";
  return `${name}: ${[setup, driver, platform, date].filter(Boolean).join(", ")}${stale}`;
}

/**
 * @param {Form} form
 * @param {Cell} cell
 */
function describeSupport(form, cell) {
  if (cell.reason) return `${cell.support}: ${cell.reason}`;
  if (form.features && cell.support === "unclaimed") return "no text of its own for these features";
  return supportNotes[cell.support];
}

/**
 * @param {Form} form
 * @param {Cell} cell
 * @param {Target} target
 */
function facts(form, cell, target) {
  const certificate = target.certificates.find(({ name }) => name === cell.certificate);
  const offered = cell.proven || cell.unproven !== undefined;
  const cases = cell.cases > 0 ? `, in ${cell.cases} ${cell.cases === 1 ? "case" : "cases"}` : "";
  const pairs = [
    ["Signature", form.signature],
    ["Since", form.since ? `spec ${form.since}` : "no version: only passes or expansions introduce it"],
    ["Support", describeSupport(form, cell)],
    ["Features", form.features?.join(", ")],
    ["Evidence", offered && cell.evidence + cases],
    ["Certificate", certificate && describeCertificate(certificate)],
    ["Caveats", offered && target.caveats.join(" ")],
    ["Proof", offered && (cell.proven ? "proven for all inputs, given the target's model" : `unproven: ${cell.unproven}`)],
    ["Model", cell.model],
  ];
  return element("dl", ...pairs.flatMap(([term, text]) => (text ? [element("dt", String(term)), element("dd", String(text))] : [])));
}

/** @param {?HTMLButtonElement} button The cell to show, or null to show none. */
function openCell(button) {
  opened?.removeAttribute("aria-expanded");
  (button ?? opened)?.focus();
  opened = button;
  byID("detail").hidden = !button;
  if (!button) return;
  button.setAttribute("aria-expanded", "true");
  const { form, column } = placeOf(button);
  const cell = form.targets[column];
  const { row, program, code, cases } = form.listings[column];
  byID("detail-title").textContent = `${form.name} on ${cell.target}`;
  byID("detail-body").replaceChildren(
    facts(form, cell, details.targets[column]),
    ...listingSection("Table row", cell.source ?? "", row),
    ...listingSection("Cases", "that use it", cases),
    ...listingSection("A small program", "", program),
    ...listingSection("Emitted code", "without optimization", code),
    ...listingSection("Spec row", form.source, form.spec_row),
  );
  byID("detail").scrollTop = 0;
  byID("detail").querySelectorAll("pre").forEach(scrollToMark);
}

/** @param {HTMLPreElement} listing */
function scrollToMark(listing) {
  const last = [...listing.querySelectorAll("mark")].at(-1);
  listing.scrollTop = last ? last.offsetTop - listing.clientHeight / 2 : 0;
}

/** @param {HTMLButtonElement} button */
function placeOf(button) {
  const place = /** @type {HTMLTableCellElement} */ (button.parentElement);
  return { form: formOf(/** @type {HTMLTableRowElement} */ (place.parentElement)), column: place.cellIndex - firstTargetColumn };
}

// The address holds the filters and the open cell, so that a view can be linked to.
function saveView() {
  const view = new URLSearchParams();
  new FormData(filters).forEach((value, key) => value && view.set(key, String(value)));
  if (opened) {
    const { form, column } = placeOf(opened);
    view.set("form", form.name);
    view.set("on", form.targets[column].target);
  }
  history.replaceState(null, "", "#" + view);
}

function loadView() {
  const view = new URLSearchParams(location.hash.slice(1));
  for (const key of ["name", "kind", "since", "target", "show"]) field(key).value = view.get(key) ?? "";
  applyFilters();
  const row = rows.find((row) => row.dataset.form === view.get("form"));
  const column = headings.findIndex((heading) => heading.dataset.target === view.get("on"));
  openCell(row?.cells[column]?.querySelector("button") ?? null);
}

/** @param {?HTMLButtonElement} button */
function choose(button) {
  openCell(button);
  saveView();
}

filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", () => {
  applyFilters();
  saveView();
});
matrix.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("button");
  if (button) choose(button);
});
byID("close").addEventListener("click", () => choose(null));
addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
addEventListener("hashchange", loadView);
loadView();
