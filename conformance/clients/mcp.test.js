const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { jishi, save } = require("./support");

/** @import { TestContext } from "node:test" */

/** @typedef {Record<string, unknown>} Fields */

/**
 * Starts `jishi mcp`, and returns a way to call its tools. The client checks each result against
 * the tool's schema. A call compares the fields that `want` names; `isError` counts as one.
 *
 * @param {TestContext} t
 * @param {string[]} flags
 */
async function connect(t, ...flags) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: jishi, args: ["mcp", ...flags] }));
  t.after(() => client.close());
  const { tools } = await client.listTools();
  assert.deepEqual(tools.filter((tool) => !tool.outputSchema || !tool.description), []);

  /** @type {(name: string, args: Fields, want: Fields) => Promise<Fields>} */
  return async (name, args, want) => {
    const reply = await client.callTool({ name, arguments: args });
    /** @type {Fields} */
    const got = Object.assign({ isError: reply.isError ?? false }, reply.structuredContent);
    const wanted = { isError: false, ...want };
    assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((key) => [key, got[key]])), wanted);
    return got;
  };
}

const split = [
  "函数 人均(总价, 人数)：",
  "    返回 总价 / 人数",
  "令 人数 = 整数(输入())",
  "人数 -= 2",
  '打印("算账")',
  "打印(人均(90, 人数))",
];

test("a program is stepped, inspected and run to its end", async (t) => {
  const call = await connect(t);
  const start = { path: save(t, split), input: "5\n", breakpoints: [6] };
  const { session_id } = await call("debug_start", start, { status: "paused", line: 6, output: "算账\n" });
  await call("debug_step", { session_id, mode: "into" }, { line: 2, locals: { 总价: "90", 人数: "3" } });
  await call("debug_inspect", { session_id, frame: 1 }, { line: 6, depth: 2 });
  await call("debug_eval", { session_id, expr: "总价 // 人数" }, { result: "30" });
  await call("debug_breakpoint", { session_id, action: "remove", line: 6 }, { breakpoints: [] });
  await call("debug_continue", { session_id }, { status: "finished", output: "30.0\n", exit_code: 0 });
  await call("debug_stop", { session_id }, {});
  await call("debug_step", { session_id }, { isError: true });
});

test("asking why leads from a crash to its cause", async (t) => {
  const call = await connect(t);
  const { session_id } = await call("debug_start", { code: split.join("\n"), input: "2\n" }, { line: 1 });
  await call("debug_continue", { session_id }, { status: "error", line: 2, locals: { 总价: "90", 人数: "0" } });
  await call("debug_why", { session_id, expr: "人数" }, { line: 6, past: true });
  const origin = { expr: "人数", kind: "assigned", old: "2", new: "0" };
  await call("debug_why", { session_id, expr: "人数" }, { line: 4, origin });
  await call("debug_step", { session_id, mode: "back" }, { line: 3 });
  await call("debug_continue", { session_id, reverse: true }, { line: 1, reason: "start" });
  await call("debug_continue", { session_id }, { status: "error", line: 2, output: "" });
});

test("a running program is paused and stopped", async (t) => {
  const call = await connect(t);
  const code = "当 真：\n    ：\n打印(1)";
  const { session_id } = await call("debug_start", { code, breakpoints: [3] }, { status: "running" });
  await call("debug_pause", { session_id }, { status: "paused", line: 2 });
  await call("debug_stop", { session_id }, { status: "finished" });
});

test("scripts are checked and run, and the language is described", async (t) => {
  const call = await connect(t);
  await call("run_script", { code: "打印(1)\n[2, 空]" }, { ok: true, stdout: "1\n", value: [2, null] });
  await call("check_source", { code: "如果 真" }, { ok: false });
  await call("debug_start", { code: "如果 真" }, { isError: true, status: "error", line: 1 });
  assert.match(String((await call("describe_language", { module: "数学" }, {})).text), /开方/);
});

test("only the flag lifts the sandbox", async (t) => {
  const written = path.join(path.dirname(save(t, [])), "新.txt");
  const code = `导入 文件\n文件.写文本(${JSON.stringify(written)}, "甲")`;
  await (await connect(t))("run_script", { code }, { ok: false });
  assert.equal(fs.existsSync(written), false);
  await (await connect(t, "--no-sandbox"))("run_script", { code }, { ok: true });
  assert.equal(fs.readFileSync(written, "utf8"), "甲");
});

test("a client that vanishes in the middle of a call leaves no process", async () => {
  const server = spawn(jishi, ["mcp"]);
  const hello = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const start = { name: "debug_start", arguments: { code: "当 真：\n    ：\n打印(1)", breakpoints: [3] } };
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: hello }) + "\n");
  await once(server.stdout, "data");
  server.stdin.end(JSON.stringify({ jsonrpc: "2.0", id: 2, method: "tools/call", params: start }) + "\n");
  server.stdout.destroy();
  assert.deepEqual(await once(server, "exit"), [0, null]);
});
