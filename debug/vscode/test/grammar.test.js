// Runs the grammar through the tokenizer that VS Code itself uses.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const grammarPath = require.resolve("../jishi.tmLanguage.json");
const wasm = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(readFileSync(grammarPath, "utf8"), grammarPath),
});

/**
 * Writes each coloured token as kind‹text›, the kind being the first word of its innermost scope.
 * @param {string} source
 */
async function highlight(source) {
  const grammar = await registry.loadGrammar("source.jishi");
  assert.ok(grammar);
  let state = textmate.INITIAL;
  const lines = source.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const pieces = tokens.map(({ startIndex, endIndex, scopes }) => {
      const kind = scopes[scopes.length - 1].split(".")[0];
      const text = line.slice(startIndex, endIndex);
      return kind === "source" || kind === "meta" ? text : `${kind}‹${text}›`;
    });
    return pieces.join("");
  });
  return lines.join("\n");
}

const cases = [
  ["如果 甲 与 真：", "keyword‹如果› 甲 keyword‹与› constant‹真›："],
  ["返回值, 次数, 非空, 第1次", "返回值, 次数, 非空, 第1次"],
  ["循环 3次：", "keyword‹循环› constant‹3›keyword‹次›："],
  ["正则.匹配(甲.类)", "正则.entity‹匹配›(甲.variable‹类›)"],
  ["函数 求和（表）：", "storage‹函数› entity‹求和›（表）："],
  ["1.5e-3 甲2", "constant‹1.5e-3› 甲2"],
  ["「如果 # 」 空", "string‹「›string‹如果 # ›string‹」› constant‹空›"],
  ['"甲\\"乙" 空', 'string‹"›string‹甲›constant‹\\"›string‹乙›string‹"› constant‹空›'],
  ['"没结束\n空', 'string‹"›string‹没结束›\nconstant‹空›'],
  ["“““\n如果\n”””空", "string‹“““›\nstring‹如果›\nstring‹”””›constant‹空›"],
  ["`{{共{甲 + 1}`", "string‹`›constant‹{{›string‹共›punctuation‹{›甲 keyword‹+› constant‹1›punctuation‹}›string‹`›"],
  ["#-\n如果\n-# 空", "comment‹#›comment‹-›\ncomment‹如果›\ncomment‹-#› constant‹空›"],
  ["甲 #- 注 -# 空", "甲 comment‹#- 注 -#› constant‹空›"],
  ["甲 #- 注\n空", "甲 comment‹#- 注›\nconstant‹空›"],
];

for (const [source, want] of cases) {
  test(JSON.stringify(source), async () => assert.equal(await highlight(source), want));
}
