const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

/** The binary that `make build` leaves. */
const jishi = path.join(__dirname, "..", "..", "bin", process.platform === "win32" ? "jishi.exe" : "jishi");

/**
 * Writes a program into a folder that lasts as long as the test.
 *
 * @param {import("node:test").TestContext} t
 * @param {string[]} lines
 * @returns {string} its path
 */
function save(t, lines) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "jishi-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  const program = path.join(folder, "我的 程序.jsh");
  fs.writeFileSync(program, lines.join("\n") + "\n");
  return program;
}

module.exports = { jishi, save };
