// Package conformance holds the tests that prove the rest of the project.
//
//   - TestScripts runs the cases in testdata, whose form package script describes,
//     on the VM and on the reference executor in package treewalk.
//   - TestPublic… and TestExamples run whole programs through the built binary.
//   - TestCompiledCode runs the verifier on every program, and compares its
//     statement-start tables with its tree.
//   - TestParity runs every program on both executors, plainly and under the debugger.
//   - TestRandomPrograms does the last two for programs from package randprog.
//   - FuzzCompile and FuzzDebugCommands feed any bytes to the front ends.
package conformance
