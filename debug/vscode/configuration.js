const path = require("node:path");

/** @import { DebugConfiguration } from "vscode" */

/**
 * Fills in what launch.json leaves out. On F5 with no launch.json, that is everything.
 *
 * @param {Partial<DebugConfiguration>} given
 * @param {string | undefined} activeFile the 基石 file being edited
 * @param {string | undefined} folder the open folder
 * @returns {DebugConfiguration | undefined} undefined if there is no program to launch
 */
function completeConfiguration(given, activeFile, folder) {
  const named = { type: "jishi", request: "launch", name: "调试当前文件", ...given };
  if (named.request === "attach") {
    return named;
  }
  /** @type {string | undefined} */
  const program = given.program ?? given.脚本 ?? given.文件 ?? activeFile;
  if (!program) {
    return undefined;
  }
  // The program's output goes to the debug console, so a learner must not have to look for it.
  return { cwd: folder ?? path.dirname(program), internalConsoleOptions: "openOnSessionStart", ...named, program };
}

module.exports = { completeConfiguration };
