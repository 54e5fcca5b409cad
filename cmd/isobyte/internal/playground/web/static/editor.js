// The editor, with its problems, descriptions and completion, and the view of lowered code.
import * as cm from "./codemirror.js";
import { element } from "./dom.js";
import { isobyteLanguage } from "./language.js";

/** @import {CompletionContext} from "@codemirror/autocomplete" */
/** @import {Text} from "@codemirror/state" */
/** @import {Ask, Description, Position, Problem, Words} from "./messages" */

const mostListedProblems = 20;
const origin = { Line: 0, Column: 0 };

/** @param {Text} text @param {Position} position */
function offsetOf(text, { Line, Column }) {
  const line = text.line(Math.min(Line + 1, text.lines));
  return Math.min(line.from + Column, line.to);
}

/** @param {Text} text @param {number} offset */
function questionAt(text, offset) {
  const line = text.lineAt(offset);
  return { Source: text.toString(), Flags: "", At: { Line: line.number - 1, Column: offset - line.from } };
}

/** @param {Description} description */
const describe = ({ Signature, Comment }) => element("div", "description", element("code", "", Signature), element("p", "", Comment));

/** @param {string} label */
const basics = (label) => [
  cm.lineNumbers(),
  cm.highlightSpecialChars(),
  cm.EditorView.lineWrapping,
  cm.EditorView.contentAttributes.of({ "aria-label": label }),
];

export class Editor {
  /** @param {HTMLElement} parent @param {HTMLElement} problemList @param {Words} words @param {Ask} ask @param {() => void} changed */
  constructor(parent, problemList, words, ask, changed) {
    this.ask = ask;
    this.problemList = problemList;
    // Tab is not bound, so it always moves the focus on.
    this.extensions = [
      basics("Program"),
      isobyteLanguage(words),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.indentUnit.of("\t"),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.history(),
      cm.lintGutter(),
      cm.autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
      cm.hoverTooltip((view, offset) => this.#hover(view.state.doc, offset)),
      cm.keymap.of([...cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...cm.historyKeymap, ...cm.lintKeymap]),
      cm.EditorView.updateListener.of((update) => update.docChanged && changed()),
    ];
    this.view = new cm.EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(doc) {
    this.view.setState(cm.EditorState.create({ doc, extensions: this.extensions }));
  }

  /** Marks the problems in the text, and lists them below it. */
  async check() {
    const text = this.view.state.doc;
    /** @type {Problem[]} */
    const problems = await this.ask("problems", { Source: text.toString(), Flags: "" }).then(
      (found) => found ?? [],
      ({ message }) => [{ Range: { Start: origin, End: origin }, Warning: false, Message: message, Fix: "" }],
    );
    if (text !== this.view.state.doc) return;
    const marks = problems.map(({ Range: { Start, End }, Warning, Message, Fix }) => ({
      from: offsetOf(text, Start),
      to: offsetOf(text, End),
      severity: /** @type {"warning" | "error"} */ (Warning ? "warning" : "error"),
      message: Fix ? `${Message}. Fix: ${Fix}.` : Message,
      place: `${Start.Line + 1}:${Start.Column + 1}`,
    }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, marks));
    const items = marks.slice(0, mostListedProblems).map(({ from, severity, message, place }) => {
      const button = element("button", "", element("b", severity, `${severity} ${place}`), " ", message);
      button.onclick = () => {
        this.view.dispatch({ selection: { anchor: Math.min(from, this.view.state.doc.length) }, scrollIntoView: true });
        this.view.focus();
      };
      return element("li", "", button);
    });
    this.problemList.replaceChildren(...items);
  }

  /** @param {CompletionContext} context */
  async #complete(context) {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\d_]*\.?/u)) return null;
    const { Replaces, Suggestions, Partial } = await this.ask("complete", questionAt(context.state.doc, context.pos));
    return {
      from: offsetOf(context.state.doc, Replaces.Start),
      options: (Suggestions ?? []).map((one) => ({ label: one.Text, info: one.Signature ? () => describe(one) : undefined })),
      validFor: Partial ? undefined : /^[\p{L}\d_]*$/u,
    };
  }

  /** @param {Text} text @param {number} pos */
  async #hover(text, pos) {
    const description = await this.ask("hover", questionAt(text, pos));
    return description && { pos, above: true, create: () => ({ dom: describe(description) }) };
  }
}

/** Makes a view that cannot be edited, and gives the way to fill it. @param {HTMLElement} parent */
export function listingView(parent) {
  const view = new cm.EditorView({ parent });
  const extensions = [basics("Lowered code"), cm.EditorState.readOnly.of(true), cm.keymap.of(cm.defaultKeymap)];
  /** @param {string} doc */
  return (doc) => view.setState(cm.EditorState.create({ doc, extensions }));
}
