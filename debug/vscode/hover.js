/**
 * Finds what to evaluate when the mouse rests on a name: the name, with the objects that lead to it.
 * VS Code's own rule would take in full-width punctuation, as in `如果 账.余额：`.
 *
 * @param {string} line
 * @param {number} column
 * @returns {{ start: number, end: number } | undefined}
 */
function expressionAt(line, column) {
  const after = /^[\p{L}\p{N}_]+/u.exec(line.slice(column));
  if (!after) {
    return undefined;
  }
  const end = column + after[0].length;
  const start = line.slice(0, end).search(/(?<![\p{L}\p{N}_.．])[\p{L}_][\p{L}\p{N}_.．]*$/u);
  return start < 0 ? undefined : { start, end };
}

module.exports = { expressionAt };
