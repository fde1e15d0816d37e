package world

// The files /dev/stdin, /dev/stdout and /dev/stderr mean the program's streams.
// The process's own may be carrying a debugger's protocol.
const (
	inputHandle Handle = -1 - iota
	outputHandle
	errorHandle
)

// standardHandle returns the handle of the stream that path names, or 0.
func standardHandle(path string) Handle {
	switch path {
	case "/dev/stdin":
		return inputHandle
	case "/dev/stdout":
		return outputHandle
	case "/dev/stderr":
		return errorHandle
	}
	return 0
}

// stream returns the output stream that h stands for, if any.
func (h Handle) stream() (stream, bool) {
	if h == errorHandle {
		return stderr, true
	}
	return stdout, h == outputHandle
}

// readInput reads standard input as a file, one line at a time.
func (w *World) readInput() (string, error) {
	line, err := w.ReadLine()
	if KindOf(err) == EndOfInput {
		return "", nil
	}
	return line + "\n", err
}
