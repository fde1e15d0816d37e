// Package conformance holds the tests that prove the rest of the project.
//
//   - TestScripts runs the cases in testdata, whose form package script describes,
//     on the VM and on the reference executor in package treewalk.
//   - TestPublic… and TestExamples run whole programs through the built binary.
package conformance
