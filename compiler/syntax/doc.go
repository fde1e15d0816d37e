// Package syntax turns 基石 source text into a tree.
//
// The tree has one node for each construct as it was written; giving 用, 匹配
// and 枚举 their meaning is left to the compiler and the reference executor.
package syntax
