const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");
const { jishi, save } = require("./support");

/** @import { TestContext } from "node:test" */

const thread = { threadId: 1 };
const token = "a secret for the tests";
const env = { ...process.env, JISHI_DEBUG_TOKEN: token };

const freight = [
  "函数 运费(重量)：",
  "    令 价 = 重量 * 3",
  "    返回 价 + 5",
  "",
  '令 账单 = {"共": 0}',
  "遍历 件 在 [2, 4]：",
  '    账单["共"] += 运费(件)',
  '打印("共", 账单["共"])',
];

/**
 * Starts `jishi dap`, or connects to an agent's port.
 *
 * @param {TestContext} t
 * @param {number} [port]
 */
async function connect(t, port) {
  const client = new DebugClient(jishi, "dap", "jishi", { env });
  client.defaultTimeout = 30_000;
  await client.start(port);
  t.after(() => client.stop());
  return client;
}

/**
 * Makes a request, and checks the stop that follows.
 *
 * @param {DebugClient} client
 * @param {() => Promise<unknown>} request
 * @param {string} reason
 * @param {number} line
 */
async function stopsAfter(client, request, reason, line) {
  await Promise.all([client.assertStoppedLocation(reason, { line }), request()]);
}

/**
 * @param {DebugClient} client
 * @param {number} variablesReference
 */
async function variables(client, variablesReference) {
  return (await client.variablesRequest({ variablesReference })).body.variables;
}

test("the capabilities are flat", async (t) => {
  const { body } = await (await connect(t)).initializeRequest();
  assert.equal(body?.supportsConfigurationDoneRequest, true);
  assert.equal(body?.supportsStepBack, true);
});

test("a program runs to its end", async (t) => {
  const client = await connect(t);
  await Promise.all([
    client.configurationSequence(),
    client.launch({ program: save(t, freight) }),
    client.assertOutput("stdout", "共 28\n"),
    client.waitForEvent("terminated"),
  ]);
});

for (const 执行器 of ["vm", "cvm", "树遍历"]) {
  test(`stepping, inspecting and setting a value on ${执行器}`, async (t) => {
    const client = await connect(t);
    const program = save(t, freight);
    await client.hitBreakpoint({ program, 执行器 }, { path: program, line: 7 });
    await stopsAfter(client, () => client.stepInRequest(thread), "step", 2);
    await stopsAfter(client, () => client.nextRequest(thread), "step", 3);

    const { stackFrames } = (await client.stackTraceRequest(thread)).body;
    assert.deepEqual(stackFrames.map((frame) => frame.name), ["函数「运费」", "模块顶层"]);
    const { scopes } = (await client.scopesRequest({ frameId: stackFrames[0].id })).body;
    const locals = await variables(client, scopes[0].variablesReference);
    assert.deepEqual(locals.map((v) => `${v.name} = ${v.value}`), ["价 = 6", "重量 = 2"]);
    await stopsAfter(client, () => client.stepOutRequest(thread), "step", 7);

    const { variablesReference } = (await client.evaluateRequest({ expression: "账单", context: "hover" })).body;
    const [total] = await variables(client, variablesReference);
    assert.equal(total.value, "11");
    await client.setVariableRequest({ variablesReference, name: total.name, value: "100" });
    await Promise.all([client.assertOutput("stdout", "共 117\n"), client.continueRequest(thread)]);
  });
}

test("an uncaught error stops where it was raised", async (t) => {
  const client = await connect(t);
  await client.launch({ program: save(t, ["令 人数 = 0", "打印(12 / 人数)"]) });
  await client.setExceptionBreakpointsRequest({ filters: ["uncaught"] });
  await stopsAfter(client, () => client.configurationDoneRequest(), "exception", 2);
  assert.equal((await client.exceptionInfoRequest(thread)).body.exceptionId, "除零错误");
  const [exited] = await Promise.all([client.waitForEvent("exited"), client.continueRequest(thread)]);
  assert.equal(exited.body.exitCode, 1);
});

test("a bad request spoils nothing", async (t) => {
  const client = await connect(t);
  await assert.rejects(client.send("dance"), /不支持「dance」/);
  await assert.rejects(client.launch({ program: save(t, ["打印(1)", "令 = 1"]) }), /第 2 行：/);
  await assert.rejects(client.launch({ program: save(t, freight), 执行器: "快" }), /执行器/);
  await client.launch({ program: save(t, freight), stopOnEntry: true });
  await stopsAfter(client, () => client.configurationDoneRequest(), "entry", 1);
});

for (const way of ["through jishi dap", "straight to the port"]) {
  test(`attaching ${way}`, async (t) => {
    const program = save(t, ["令 停 = 假", "当 非 停：", "    :", '打印("完")']);
    const running = spawn(jishi, ["--调试端口", "0", "--等待调试器", program], { env });
    const port = Number(/^127\.0\.0\.1:(\d+)\n/.exec(String(await once(running.stderr, "data")))?.[1]);

    const direct = way === "straight to the port";
    const client = await connect(t, direct ? port : undefined);
    t.after(() => running.kill()); // after the client has disconnected
    await client.initializeRequest();
    await assert.rejects(client.send("attach", { port, token: "a guess" }), /令牌不对/);
    await client.send("attach", direct ? { token } : { port });
    await stopsAfter(client, () => client.configurationDoneRequest(), "entry", 1);
    await client.setBreakpointsRequest({ source: { path: program }, breakpoints: [{ line: 3, hitCondition: "1000" }] });
    await stopsAfter(client, () => client.continueRequest(thread), "breakpoint", 3);
    await client.evaluateRequest({ expression: "停 = 真", context: "repl" });
    const [printed] = await Promise.all([
      once(running.stdout, "data"),
      client.assertOutput("stdout", "完\n"),
      client.waitForEvent("terminated"),
      client.continueRequest(thread),
    ]);
    assert.equal(String(printed), "完\n");
  });
}
