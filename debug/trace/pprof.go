package trace

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"io"
)

// The profile is written here rather than by github.com/google/pprof/profile, which
// would add 0.16 ms of compiling regular expressions to every start of the process.
// The tests read it back with that package.

// The field numbers of profile.proto.
const (
	profileSampleType, profileSample, profileMapping, profileLocation = 1, 2, 3, 4
	profileFunction, profileStrings, profileTime, profileDuration     = 5, 6, 9, 10
	profilePeriodType, profilePeriod                                  = 11, 12

	valueType, valueUnit                                = 1, 2
	sampleLocations, sampleValues                       = 1, 2
	mappingID, mappingFile, mappingHasFunctions         = 1, 5, 7
	mappingHasFiles, mappingHasLines                    = 8, 9
	locationID, locationMapping, locationLine           = 1, 2, 4
	lineFunction, lineNumber                            = 1, 2
	functionID, functionName, functionFile, functionTop = 1, 2, 4, 5
)

// A message is an encoded protocol buffer.
type message []byte

func (m message) number(field int, n int64) message {
	return binary.AppendUvarint(append(m, byte(field<<3)), uint64(n))
}

func (m message) bytes(field int, content []byte) message {
	return append(binary.AppendUvarint(append(m, byte(field<<3|2)), uint64(len(content))), content...)
}

// Write writes p in the format of pprof.
func (p *Profile) Write(w io.Writer) error {
	var out, table, none message
	indexes := map[string]int64{}
	intern := func(s string) int64 {
		if _, known := indexes[s]; !known {
			table, indexes[s] = table.bytes(profileStrings, []byte(s)), int64(len(indexes))
		}
		return indexes[s]
	}
	intern("") // must come first

	wall := none.number(valueType, intern("wall")).number(valueUnit, intern("nanoseconds"))
	out = out.bytes(profileSampleType, none.number(valueType, intern("samples")).number(valueUnit, intern("count")))
	out = out.bytes(profileSampleType, wall).bytes(profilePeriodType, wall).number(profilePeriod, int64(samplePeriod))
	if p.timer != nil {
		out = out.number(profileTime, p.started.UnixNano()).number(profileDuration, int64(p.last.Sub(p.started)))
	}
	// Without these claims pprof would look for a binary to take names from.
	out = out.bytes(profileMapping, none.number(mappingID, 1).number(mappingFile, intern("jishi")).
		number(mappingHasFunctions, 1).number(mappingHasFiles, 1).number(mappingHasLines, 1))

	for _, s := range p.samples {
		values := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(s.count)), uint64(s.elapsed))
		out = out.bytes(profileSample, none.bytes(sampleLocations, s.stack).bytes(sampleValues, values))
	}
	functions := map[*function]int64{}
	for i, s := range p.locations {
		f := s.function
		if functions[f] == 0 {
			functions[f] = int64(len(functions) + 1)
			out = out.bytes(profileFunction, none.number(functionID, functions[f]).number(functionName, intern(f.label())).
				number(functionFile, intern(cmp.Or(f.file.Path, f.file.Name))).number(functionTop, int64(max(f.line, 1))))
		}
		line := none.number(lineFunction, functions[f]).number(lineNumber, int64(s.Line))
		out = out.bytes(profileLocation, none.number(locationID, int64(i+1)).number(locationMapping, 1).bytes(locationLine, line))
	}

	zipped := gzip.NewWriter(w)
	_, err := zipped.Write(append(out, table...))
	return cmp.Or(err, zipped.Close())
}
