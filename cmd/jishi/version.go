package main

import (
	"runtime/debug"
	"strings"
)

// version is set by the linker in a release.
var version string

// currentVersion returns version or, failing that, what the go command recorded.
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}

func versionLine() string { return "基石 jishi " + currentVersion() }
