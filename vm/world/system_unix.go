//go:build unix

package world

import (
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

const defaultSearchPath = "/usr/local/bin:/usr/bin:/bin"

// How the system says that a connection was refused, or broken off.
const errRefused, errReset = syscall.ECONNREFUSED, syscall.ECONNRESET

// replaceable reports whether renaming a new file over this one loses nothing.
func replaceable(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && int(stat.Uid) == os.Geteuid() && int(stat.Gid) == os.Getegid()
}

// systemCommand gives c its arguments, and a process group for killGroup.
func systemCommand(c Command) *exec.Cmd {
	cmd := &exec.Cmd{Args: c.Words, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}
	if len(c.Words) == 0 {
		cmd.Args = []string{"/bin/sh", "-c", c.Line}
	}
	return cmd
}

// killGroup ends a command and all that it started, if they have not ended yet.
func killGroup(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

func exitStatus(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return -int(status.Signal())
	}
	return state.ExitCode()
}

func desktopOpener() []string {
	if runtime.GOOS == "darwin" {
		return []string{"open"}
	}
	return []string{"xdg-open"}
}

func (*World) describeSystem() (Platform, error) {
	var name unix.Utsname
	err := unix.Uname(&name)
	return Platform{
		System:       unix.ByteSliceToString(name.Sysname[:]),
		Version:      unix.ByteSliceToString(name.Version[:]),
		Architecture: unix.ByteSliceToString(name.Machine[:]),
	}, err
}
