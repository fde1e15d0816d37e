package world

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"syscall"
)

// A Kind classifies an [Error]. Recordings store its text.
type Kind string

// Failures that a program may catch.
const (
	Failed     Kind = "failed"       // any failure without a kind of its own
	NotFound   Kind = "not found"    // no such file or directory
	NotFile    Kind = "not a file"   // a directory or device where a regular file is needed
	Permission Kind = "permission"   // the system denied access
	TimedOut   Kind = "timed out"    // the effect's own time limit passed
	EndOfInput Kind = "end of input" // standard input has no more lines
	Refused    Kind = "refused"      // the sandbox, or a look into the past, does not allow it
	Rejected   Kind = "rejected"     // what arrived broke a rule or limit, which the detail states in full
	BadStatus  Kind = "bad status"   // an HTTP reply was no success
)

// Failures that end the program; see [IsFatal].
const (
	Interrupted    Kind = "interrupted"      // a wait was cut short; the error wraps the cause
	OutputLimit    Kind = "output limit"     // the sandbox's cap on output was reached
	ClosedPipe     Kind = "closed pipe"      // nobody reads the output any more
	OutputFailed   Kind = "output failed"    // the output cannot be written, as on a full disk
	Departed       Kind = "departed"         // a replay did something that its log does not hold
	EndOfRecording Kind = "end of recording" // a replay ran past the point where recording stopped
)

// An Error is the failure of an effect, as plain data.
type Error struct {
	Kind   Kind
	Path   string // the file concerned, as the program spelled it, if any
	Detail string // the reason, in Chinese

	cause error // of an interruption
}

// Error words the failure for a user. Callers that name the operation and the file
// themselves use [Reason].
func (e *Error) Error() string {
	switch e.Kind {
	case NotFound:
		return "找不到文件或目录：" + e.Path
	case Permission:
		return "没有权限，访问被拒绝：" + e.Path
	case Failed, NotFile:
		return "文件或系统操作出错（" + e.Detail + "）"
	}
	return e.Detail
}

// Unwrap returns the cause of an interruption.
func (e *Error) Unwrap() error { return e.cause }

// KindOf returns the kind of the [Error] in err's chain, or "" if there is none.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return ""
}

// IsFatal reports whether err must end the program without being caught.
func IsFatal(err error) bool {
	switch KindOf(err) {
	case Interrupted, OutputLimit, ClosedPipe, OutputFailed, Departed, EndOfRecording:
		return true
	}
	return false
}

// Reason says in a few Chinese words why an effect or a system call failed.
func Reason(err error) string { return classify(err, "").Detail }

// failure returns an error of no special kind.
func failure(detail string) *Error { return &Error{Kind: Failed, Detail: detail} }

// rejection returns an error of kind [Rejected].
func rejection(format string, args ...any) *Error {
	return &Error{Kind: Rejected, Detail: strings.ToValidUTF8(fmt.Sprintf(format, args...), "\uFFFD")}
}

// classify turns the error of a system call on path into plain data.
func classify(err error, path string) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		if e.Path == "" && path != "" {
			return &Error{Kind: e.Kind, Path: path, Detail: e.Detail, cause: e.cause}
		}
		return e
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Error{Kind: NotFound, Path: path, Detail: "找不到文件或目录"}
	case errors.Is(err, exec.ErrNotFound):
		return &Error{Kind: NotFound, Path: path, Detail: "找不到这个程序"}
	case errors.Is(err, fs.ErrPermission):
		return &Error{Kind: Permission, Path: path, Detail: "没有权限"}
	}
	detail := "原因不明"
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		detail = describeErrno(errno)
	}
	return &Error{Kind: Failed, Path: path, Detail: detail}
}

func describeErrno(errno syscall.Errno) string {
	switch errno {
	case syscall.EEXIST:
		return "同名的文件或目录已经存在"
	case syscall.EISDIR:
		return "这是目录，不是文件"
	case syscall.ENOTDIR:
		return "路径里有一段不是目录"
	case syscall.ENOTEMPTY:
		return "目录不是空的"
	case syscall.ENOSPC:
		return "磁盘已满"
	case syscall.EDQUOT:
		return "磁盘配额已用完"
	case syscall.EFBIG:
		return "文件太大"
	case syscall.EROFS:
		return "文件系统是只读的"
	case syscall.ENAMETOOLONG:
		return "名字太长"
	case syscall.ELOOP:
		return "符号链接绕成了圈"
	case syscall.EMFILE, syscall.ENFILE:
		return "同时打开的文件太多"
	case syscall.EXDEV:
		return "不能跨磁盘移动"
	case syscall.EBUSY, syscall.ETXTBSY:
		return "正在被占用"
	case syscall.EINVAL:
		return "名字或参数不合法"
	case syscall.EIO:
		return "设备读写出错"
	case syscall.EPIPE:
		return "管道的另一端已经关闭"
	case syscall.ENXIO:
		return "管道或设备的另一端没有打开"
	case syscall.ESPIPE:
		return "这种文件不能定位"
	case syscall.ENOEXEC:
		return "不是可以执行的程序"
	case syscall.E2BIG:
		return "参数太长"
	case syscall.ENOMEM:
		return "内存不足"
	case syscall.EADDRINUSE:
		return "端口已被占用"
	}
	return fmt.Sprintf("系统错误码 %d", int(errno))
}
