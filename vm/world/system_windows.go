package world

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

const defaultSearchPath = `C:\Windows\System32`

// How the system says that a connection was refused, or broken off.
const errRefused, errReset = windows.WSAECONNREFUSED, windows.WSAECONNRESET

// replaceable reports whether renaming a new file over this one loses nothing.
func replaceable(fs.FileInfo) bool { return true }

// systemCommand gives c its arguments. The shell has quoting rules of its own, so
// it gets its line untouched.
func systemCommand(c Command) *exec.Cmd {
	if len(c.Words) > 0 {
		return &exec.Cmd{Args: c.Words}
	}
	return &exec.Cmd{Args: []string{"cmd"}, SysProcAttr: &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + c.Line + `"`}}
}

// killGroup ends a command and all that it started, if they have not ended yet.
func killGroup(p *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
	_ = p.Kill()
}

func exitStatus(state *os.ProcessState) int { return state.ExitCode() }

func desktopOpener() []string { return []string{"rundll32", "url.dll,FileProtocolHandler"} }

func (w *World) describeSystem() (Platform, error) {
	const gbkCodePage = 936
	version := windows.RtlGetVersion()
	return Platform{
		System:       "Windows",
		Version:      fmt.Sprintf("%d.%d.%d", version.MajorVersion, version.MinorVersion, version.BuildNumber),
		Architecture: cmp.Or(w.getenv("PROCESSOR_ARCHITECTURE"), strings.ToUpper(runtime.GOARCH)),
		Processor:    w.getenv("PROCESSOR_IDENTIFIER"),
		ConsoleIsGBK: windows.GetACP() == gbkCodePage,
	}, nil
}
