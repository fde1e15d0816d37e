package network

import (
	"cmp"
	"strings"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// listen hands the server-sent events at address to a function of the program.
func listen(rt *value.Runtime, address string, rest []value.Value) (value.Value, error) {
	handler := rest[0]
	if !handler.IsCallable() {
		return value.Value{}, value.TypeErrorf("「SSE」的第二个参数要一个**处理函数**：它收 `{事件, 数据, id}` 字典")
	}
	r := newRequest(address).with("Accept", "text/event-stream").with("Cache-Control", "no-cache")
	s, err := openStream(rt, r, rest[1], rest[2])
	if err != nil {
		return value.Value{}, err
	}
	var count int64
	if s.Status/100 != 2 {
		err = value.Errorf(source.RuntimeError, "「%s」回的是 HTTP %d（事件流应当是 2xx）", address, s.Status)
	} else if count, err = dispatch(rt, s, handler); err == nil && !s.ended {
		err = value.Errorf(source.RuntimeError, "「%s」%s 秒没有新数据（事件流断了？）", address, value.FormatFloat(s.timeout))
	}
	return value.Int(count), outside.Release(rt, s.Handle, err)
}

// An event is what the lines since the last blank one have said.
type event struct {
	name, id string
	data     []string
	size     int // of the lines of data
}

// dispatch calls handler with each event, until the stream ends or falls silent.
func dispatch(rt *value.Runtime, s *stream, handler value.Value) (count int64, err error) {
	var e event
	for first := true; err == nil; first = false {
		line, ok, failed := s.nextLine(rt, s.timeout)
		if !ok {
			return count, failed
		} else if first {
			line = strings.TrimPrefix(line, "\uFEFF")
		}
		if line != "" {
			err = e.add(line)
			continue
		}
		if e.data != nil {
			count++
			_, err = rt.Call(handler, module.Record([]string{"事件", "数据", "id"},
				outside.Text(cmp.Or(e.name, "message")), outside.Text(strings.Join(e.data, "\n")), outside.Text(e.id)))
		}
		e = event{id: e.id}
	}
	return count, err
}

func (e *event) add(line string) error {
	field, content, _ := strings.Cut(line, ":")
	switch content = strings.TrimPrefix(content, " "); field {
	case "data":
		e.data = append(e.data, content)
		if e.size += len(line); e.size > defaultMaxSize {
			return value.Errorf(source.RuntimeError, "读网络流出错：一个事件超过了 %d MiB", defaultMaxSize>>20)
		}
	case "event":
		e.name = content
	case "id":
		e.id = content
	}
	return nil
}
