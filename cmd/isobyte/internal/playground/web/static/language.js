// Highlighting and indentation for .iso text. The words come from the compiler.
import { StreamLanguage } from "./codemirror.js";

/** @import {StringStream} from "@codemirror/language" */
/** @typedef {{closer?: string, depth: number}} State The closer ends a comment or a string of several lines. */

const name = /^[\p{L}_][\p{L}\d_]*/u;
const number = /^0[xX][\da-fA-F_.]*[pP][-+]?\w+|^(\d[\d_]*(\.(?![.a-df-zA-DF-Z_])[\d_]*)?|\.\d[\d_]*)([eE][-+]?\d+)?\w*/;
const quoted = /^"(\\.|[^"\\])*"?|^'(\\.|[^'\\])*'?/;
const assignment = /^\s*([.,[]|[-+*/%&|^<>:]*=|\+\+|--)/;

/** @param {import("./messages").Words} words */
export function isobyteLanguage(words) {
  /** A word that is not reserved counts only where the parser would take it for one. @param {StringStream} stream */
  function styleOfWord(stream) {
    const word = stream.current();
    const before = stream.string.slice(0, stream.start);
    const after = stream.string.slice(stream.pos);
    if (/(^|[^.])\.$/.test(before)) return null;
    if (words.IDs.includes(word) || words.Truths.includes(word)) return "atom";
    if (words.Reserved.includes(word)) return "keyword";
    if (words.Types.includes(word)) return "typeName";
    const leads = /(^|[{;])\s*$/.test(before) && (words.Declarations.includes(word) || words.Statements.includes(word));
    const follows = /[\w)\]] $/.test(before) && words.Inner.includes(word);
    if ((leads || follows) && !assignment.test(after)) return "keyword";
    return words.Calls.includes(word) && after.startsWith("(") ? "macroName" : null;
  }

  /** @param {StringStream} stream @param {State} state */
  function token(stream, state) {
    if (!state.closer && stream.match("/*")) state.closer = "*/";
    if (!state.closer && stream.match("`")) state.closer = "`";
    if (state.closer) {
      const style = state.closer === "`" ? "string" : "comment";
      if (stream.skipTo(state.closer) && stream.match(state.closer)) state.closer = undefined;
      else stream.skipToEnd();
      return style;
    }
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(quoted)) return "string";
    if (stream.match("..")) return null;
    if (stream.match(number)) return "number";
    if (stream.match(name)) return styleOfWord(stream);
    const sign = stream.next();
    state.depth = Math.max(0, state.depth + Number(sign === "{") - Number(sign === "}"));
    return null;
  }

  return StreamLanguage.define({
    startState: () => /** @type {State} */ ({ depth: 0 }),
    token,
    indent: ({ depth }, line, { unit }) => unit * Math.max(0, depth - Number(/^\s*(\}|case\b|default:)/.test(line))),
    languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*(\}|case |default:)$/ },
  });
}
