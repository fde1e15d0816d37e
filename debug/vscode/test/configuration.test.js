const assert = require("node:assert/strict");
const { test } = require("node:test");
const { completeConfiguration } = require("../configuration");

const defaults = { type: "jishi", request: "launch", name: "调试当前文件", internalConsoleOptions: "openOnSessionStart" };
const attach = { type: "jishi", request: "attach", name: "附加", port: 5678 };

const cases = [
  { name: "F5 in a folder", given: {}, file: "/课/一/甲.jsh", folder: "/课", want: { ...defaults, program: "/课/一/甲.jsh", cwd: "/课" } },
  { name: "F5 on a lone file", given: {}, file: "/课/甲.jsh", want: { ...defaults, program: "/课/甲.jsh", cwd: "/课" } },
  {
    name: "Ctrl+F5 stays a plain run",
    given: { noDebug: true },
    file: "/课/甲.jsh",
    want: { ...defaults, noDebug: true, program: "/课/甲.jsh", cwd: "/课" },
  },
  {
    name: "launch.json wins",
    given: { name: "乙", program: "/乙.jsh", cwd: "/数据" },
    file: "/课/甲.jsh",
    folder: "/课",
    want: { ...defaults, name: "乙", program: "/乙.jsh", cwd: "/数据" },
  },
  {
    name: "the program under its Chinese key",
    given: { 脚本: "/乙.jsh" },
    file: "/课/甲.jsh",
    want: { ...defaults, 脚本: "/乙.jsh", program: "/乙.jsh", cwd: "/" },
  },
  { name: "attach needs no file", given: attach, want: attach },
  { name: "nothing to launch", given: {}, folder: "/课", want: undefined },
];

for (const { name, given, file, folder, want } of cases) {
  test(name, () => assert.deepEqual(completeConfiguration(given, file, folder), want));
}
