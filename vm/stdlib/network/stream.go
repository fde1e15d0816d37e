package network

import (
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A stream is the state of a 流. What has arrived but not been read is kept here,
// so that going back in time restores it.
type stream struct {
	world.Stream         // its Handle is 0 once closed
	timeout      float64 // seconds for a read; 0 for no limit
	buffer       string
	ended        bool // a read has met the end
}

// Save implements [value.Saver].
func (s *stream) Save(snapshot *value.Snapshot) {
	value.Keep(snapshot, s)
	snapshot.AddSize(len(s.buffer))
}

func (s *stream) String() string { return "<流 对象>" }

func streamType() *value.NativeType {
	return &value.NativeType{Name: "流", Methods: []*value.Builtin{
		module.Method("读行(超时=空)", "下一行，不带换行；超时或读完了是空", (*stream).readLine).WithNames(),
		module.Method("读块(最多=8192, 超时=空)", "已经到了的字节；超时或读完了是空", (*stream).readChunk).WithNames(),
		module.Getter("结束()", "是不是已经读完或关闭了", func(s *stream) value.Value {
			return value.Bool(s.ended || s.Handle == 0)
		}),
		module.Getter("状态()", "响应的状态码", func(s *stream) value.Value { return value.Int(int64(s.Status)) }),
		module.Getter("响应头()", "响应头的字典，名字是小写的", func(s *stream) value.Value { return headerDict(s.Header, true) }),
		module.Method("关闭()", "断开连接；第一次给出真", func(s *stream, rt *value.Runtime, _ []value.Value) (value.Value, error) {
			return outside.Close(rt, &s.Handle)
		}),
	}}
}

func streamOpener(streams *value.NativeType) arg.TextFunc {
	return func(rt *value.Runtime, address string, rest []value.Value) (value.Value, error) {
		s, err := openStream(rt, newRequest(address), rest[0], rest[1])
		return streams.New(s), err
	}
}

func openStream(rt *value.Runtime, r *request, timeout, header value.Value) (_ *stream, err error) {
	s := &stream{}
	if s.timeout, err = streamTimeout(timeout); err != nil {
		return nil, err
	}
	if err := r.uncompressed().finish(rt, header); err != nil {
		return nil, err
	}
	if r.AnyStatus, r.Timeout = true, 0; s.timeout > 0 {
		r.Timeout = max(outside.Duration(s.timeout), minTimeout)
	}
	s.Stream, err = rt.World.OpenStream(r.Request)
	return s, r.failure(err, source.RuntimeError)
}

func streamTimeout(v value.Value) (float64, error) {
	const day = 86400
	if !arg.IsReal(v) {
		return 0, value.TypeErrorf("超时要给秒数（0 = 一直等），现在是「%s」", v.TypeName())
	}
	seconds, err := value.AsFloat(v)
	if err == nil && !(0 <= seconds && seconds <= day) {
		err = value.ValueErrorf("超时要在 0–%d 秒之间，现在是 %s（0 = 一直等）", day, value.FormatFloat(seconds))
	}
	return seconds, err
}

// readTimeout checks that the stream is open, and returns the seconds that a read may wait.
func (s *stream) readTimeout(given value.Value) (float64, error) {
	switch {
	case s.Handle == 0:
		return 0, value.Errorf(source.RuntimeError, "这个流已经关了（`关闭()` 之后读不了）")
	case given.IsNone():
		return s.timeout, nil
	}
	return streamTimeout(given)
}

// receive returns the next bytes, or "" after a timeout and at the end.
func (s *stream) receive(rt *value.Runtime, timeout float64) (string, error) {
	if s.ended {
		return "", nil
	}
	chunk, err := rt.World.ReadStream(s.Handle, outside.Duration(timeout))
	s.ended = chunk.End
	return chunk.Data, outside.Failure(err, source.RuntimeError, "读网络流出错")
}

// fillLine receives until the buffer holds a line break or nothing more comes.
func (s *stream) fillLine(rt *value.Runtime, timeout float64) error {
	pieces, size := []string{s.buffer}, len(s.buffer)
	defer func() { s.buffer = strings.Join(pieces, "") }()
	var meter limit.Meter
	for !strings.Contains(pieces[len(pieces)-1], "\n") {
		piece, err := s.receive(rt, timeout)
		if piece == "" {
			return err
		}
		pieces, size = append(pieces, piece), size+len(piece)
		if err := meter.Text(rt, size); err != nil {
			return err
		}
	}
	return nil
}

// nextLine returns a line without its ending. ok is false after a timeout and at the end.
func (s *stream) nextLine(rt *value.Runtime, timeout float64) (line string, ok bool, err error) {
	if err := s.fillLine(rt, timeout); err != nil {
		return "", false, err
	}
	line, rest, complete := strings.Cut(s.buffer, "\n")
	if !complete && (!s.ended || line == "") {
		return "", false, nil
	}
	s.buffer = rest
	return strings.TrimSuffix(line, "\r"), true, nil
}

func (s *stream) readLine(rt *value.Runtime, args []value.Value) (value.Value, error) {
	timeout, err := s.readTimeout(args[0])
	if err != nil {
		return value.Value{}, err
	}
	line, ok, err := s.nextLine(rt, timeout)
	if !ok {
		return value.None, err
	}
	return outside.Text(line), nil
}

func (s *stream) readChunk(rt *value.Runtime, args []value.Value) (value.Value, error) {
	timeout, err := s.readTimeout(args[1])
	switch most := args[0]; {
	case err != nil:
		return value.Value{}, err
	case !value.IsInteger(most):
		return value.Value{}, value.TypeErrorf("「读块」的最多字节数要是整数，现在是「%s」", most.TypeName())
	case arg.Clamp(most) < 1:
		return value.Value{}, value.ValueErrorf("「读块」的最多字节数要大于 0，现在是 %s", rt.Show(most))
	}
	if s.buffer == "" {
		if s.buffer, err = s.receive(rt, timeout); s.buffer == "" {
			return value.None, err
		}
	}
	chunk := s.buffer[:min(len(s.buffer), arg.Clamp(args[0]))]
	s.buffer = s.buffer[len(chunk):]
	return value.Bytes(chunk), nil
}
