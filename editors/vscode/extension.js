// Starts `isobyte lsp` for .iso files.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function start() {
  const command = vscode.workspace.getConfiguration("isobyte").get("path", "isobyte");
  client = new LanguageClient("isobyte", { command, args: ["lsp"] }, { documentSelector: [{ language: "isobyte" }] });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      "isobyte did not start. Fix: put it on PATH, or give its path in the setting isobyte.path.",
    );
  }
}

/** @returns {Promise<void>} */
async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
  let started = start();
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("isobyte.path")) {
        started = started.then(deactivate).then(start);
      }
    }),
  );
  return started;
}

module.exports = { activate, deactivate };
