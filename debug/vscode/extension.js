// Connects VS Code to `jishi dap`, which does all the debugging, for launch and attach alike.
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { completeConfiguration } = require("./configuration");
const { expressionAt } = require("./hover");

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("jishi", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("jishi", { createDebugAdapterDescriptor }),
    vscode.languages.registerEvaluatableExpressionProvider("jishi", { provideEvaluatableExpression }),
  );
}

/**
 * @param {vscode.WorkspaceFolder | undefined} folder
 * @param {vscode.DebugConfiguration} given
 * @returns {vscode.DebugConfiguration | undefined} undefined cancels the session
 */
function resolveDebugConfiguration(folder, given) {
  const document = vscode.window.activeTextEditor?.document;
  const activeFile = document?.languageId === "jishi" && !document.isUntitled ? document.fileName : undefined;
  const configuration = completeConfiguration(given, activeFile, folder?.uri.fsPath);
  if (!configuration) {
    vscode.window.showErrorMessage("请先打开并保存一个 .jsh 文件，或在 launch.json 里写上 program。");
  }
  return configuration;
}

/** @param {vscode.DebugSession} session */
async function createDebugAdapterDescriptor(session) {
  const folder = session.workspaceFolder?.uri;
  const command = vscode.workspace.getConfiguration("jishi", folder).get("server.command", "jishi");
  const options = { cwd: folder?.fsPath };
  // Left to VS Code, a missing executable would be reported as "spawn jishi ENOENT".
  try {
    await promisify(execFile)(command, ["--version"], { ...options, timeout: 10_000 });
  } catch (cause) {
    throw new Error(`运行不了「${command}」。请把 jishi 放进 PATH，或在设置 jishi.server.command 里写它的完整路径。`, { cause });
  }
  return new vscode.DebugAdapterExecutable(command, ["dap"], options);
}

/**
 * @param {vscode.TextDocument} document
 * @param {vscode.Position} position
 */
function provideEvaluatableExpression(document, { line, character }) {
  const found = expressionAt(document.lineAt(line).text, character);
  return found && new vscode.EvaluatableExpression(new vscode.Range(line, found.start, line, found.end));
}

module.exports = { activate };
