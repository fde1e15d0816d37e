const assert = require("node:assert/strict");
const { test } = require("node:test");
const { expressionAt } = require("../hover");

// The mouse is on the character after the bar.
const cases = [
  { line: "如果 金额 > 自身.余|额：", want: "自身.余额" },
  { line: "如果 金额 > |自身.余额：", want: "自身" },
  { line: "打印（甲，|乙2）", want: "乙2" },
  { line: "打印(`共 {|总价} 元`)", want: "总价" },
  { line: "甲 |+ 乙" },
  { line: "甲 = 1|2.5" },
  // Without what comes before the dot, it would be taken for a variable.
  { line: "取账().|余额" },
];

for (const { line, want } of cases) {
  test(line, () => {
    const text = line.replace("|", "");
    const found = expressionAt(text, line.indexOf("|"));
    assert.equal(found && text.slice(found.start, found.end), want);
  });
}
