// Package syntax turns 基石 source text into a tree.
//
// The work is done one logical line at a time, so that the tokens of a file are
// never all in memory:
//
//   - The scanner cuts the line into tokens. It folds full-width punctuation,
//     turns indentation into tokens, and opens up interpolated text.
//   - The first token picks a rule of the participle grammar, which matches a
//     simple statement or the header of a block. Where a rule needs an
//     expression it calls back into a precedence-climbing parser.
//   - The parser nests the lines into blocks.
//
// A last pass over the tree refuses what is well formed but out of place, such
// as 中断 outside a loop, so that every executor refuses it alike. The first
// fault ends the work, and is returned as a *source.Error.
//
// The tree has one node for each construct as it was written; giving 用, 匹配
// and 枚举 their meaning is left to the compiler and the reference executor.
package syntax
