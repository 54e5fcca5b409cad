// Runs the grammar in the engine that VS Code uses.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const grammarFile = path.join(__dirname, "iso.tmLanguage.json");
const engine = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const loading = new textmate.Registry({
  onigLib: oniguruma.loadWASM(engine).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(grammarFile, "utf8"), grammarFile),
}).loadGrammar("source.isobyte");

/**
 * Cuts a text into pieces, each with its innermost scope or none.
 * @param {string} text
 * @returns {Promise<{piece: string, scope: string}[]>}
 */
async function tokenize(text) {
  const grammar = await loading;
  assert.ok(grammar);
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      piece: line.slice(startIndex, endIndex),
      scope: scopes.slice(1).at(-1)?.replace(".isobyte", "") ?? "",
    }));
  });
}

/** @type {[line: string, piece: string, scope: string][]} */
const cases = [
  ["readwrite out []u32", "readwrite", "storage.type"],
  ["readwrite out []u32 binding 7", "binding", "keyword.other"],
  ["readwrite out []vec4f32", "vec4f32", "support.type"],
  ["kernel workgroup_size(64) {", "workgroup_size", "variable.language"],
  ["kernel smooth(a []f32) workgroup_size(64) {", "smooth", "entity.name.function"],
  ["type Ball struct {", "Ball", "entity.name.type"],
  ["\tfor i in 0..len(a) step 2 {", "0", "constant.numeric"],
  ["\tfor i in 0..len(a) step 2 {", "..", "keyword.operator"],
  ["\tfor i in 0..len(a) step 2 {", "len", "support.function"],
  ["\tfor i in 0..len(a) step 2 {", "step", "keyword.other"],
  ["\tk(a) groups(1)", "groups", "keyword.other"],
  ["\tx = 1.5e-3f32", "1.5e-3f32", "constant.numeric"],
  ["\tx = 0x1.8p-8", "0x1.8p-8", "constant.numeric"],
  ["\tx = 0xFEu64+1", "0xFEu64", "constant.numeric"],
  ["\tx &^= 1", "&^=", "keyword.operator"],
  ["\tswitch x {", "switch", "keyword.control"],
  ["\tdefault:", "default", "keyword.control"],
  ["\tworkgroup tile [4]u32", "workgroup", "keyword.control"],
  ['\tprint("a\\n") // b', "\\n", "constant.character.escape"],
  ['\tprint("//") // b', "// b", "comment.line.double-slash"],
  ["\tx = fixed.mul_high(a, b)", "mul_high", "entity.name.function"],
];

for (const [line, piece, scope] of cases) {
  test(`${piece} is ${scope} in: ${line.trim()}`, async () => {
    assert.equal((await tokenize(line)).find((token) => token.piece === piece)?.scope, scope);
  });
}

test("a word that is not reserved is a name elsewhere", async () => {
  const tokens = await tokenize("\tswitch := step\n\tdefault = min + test\n\tworkgroup.x++\n\treturn step\nparam step sha256");
  const marked = tokens.filter(({ scope }) => scope !== "" && scope !== "keyword.operator");
  assert.deepEqual(marked.map(({ piece }) => piece), ["return", "param"]);
});

test("in the examples and the library, all but names and punctuation is marked", async () => {
  for (const folder of ["examples", "internal/language/library"].map((name) => path.join(__dirname, "../..", name))) {
    const names = fs.readdirSync(folder).filter((name) => name.endsWith(".iso"));
    assert.ok(names.length > 0);
    for (const name of names) {
      const tokens = await tokenize(`${fs.readFileSync(path.join(folder, name), "utf8")}\nend`);
      assert.deepEqual(tokens.at(-1), { piece: "end", scope: "" }, `${name} leaves a string or a comment open`);
      for (const { piece } of tokens.filter(({ scope }) => scope === "")) {
        assert.match(piece, /^(?:[\p{L}_][\p{L}\d_]*(?![\p{L}\d_])|[\s()[\]{},;:.])*$/u, name);
      }
    }
  }
});
