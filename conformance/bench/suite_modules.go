package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A dataFormat lays out a file of orders. Its record formats a number, a city and an amount.
type dataFormat struct {
	head, record, separator, tail string
}

func modulesSuite(l *lab) []table {
	log := dataFormat{"", "单号=%d 城市=%s 金额=%d 已付款,请尽快发货", "\n", "\n"}
	csv := dataFormat{"单号,城市,金额,备注\r\n", `%d,%s,%d,"已付款, 请尽快发货"`, "\r\n", "\r\n"}
	json := dataFormat{"[", `{"单号": %d, "城市": "%s", "金额": %d.5, "标签": ["已付\n", true, null]}`, ",\n", "]"}
	return []table{{
		title:  "Standard modules",
		goal:   "jishi/CPython at most 2 in each row, and growth of about 10",
		format: milliseconds,
		jobs: slices.Concat(
			onThreeSizes("json_orders", json),
			onThreeSizes("regex_log", log),
			onThreeSizes("csv_totals", csv),
			onThreeSizes("file_lines", log),
			onThreeSizes("sort_lines", log),
			onThreeSizes("format_lines", log),
		),
		contenders: l.contenders(wallTime, l.python, l.jishi),
	}}
}

// onThreeSizes returns jobs that pass the program a small, a large and a very large file.
func onThreeSizes(name string, format dataFormat) []job {
	const file = "orders.data"
	on := func(label string, size int, tenfold bool) job {
		return job{
			name:    name + " " + label,
			program: "modules/" + name,
			args:    []string{file},
			files:   func() map[string]string { return map[string]string{file: format.generate(size)} },
			tenfold: tenfold,
		}
	}
	return []job{on("1 KB", 1e3, false), on("2 MB", 2e6, false), on("20 MB", 20e6, true)}
}

// generate returns about size bytes of orders, the same each time.
func (f dataFormat) generate(size int) string {
	cities := []string{"北京", "上海", "广州", "成都", "哈尔滨", "Macau"}
	random := rand.New(rand.NewPCG(1, 2))
	var records []string
	for length := 0; length < size; {
		record := fmt.Sprintf(f.record, random.IntN(1e9), cities[random.IntN(len(cities))], random.IntN(1e6))
		records = append(records, record)
		length += len(record) + len(f.separator)
	}
	return f.head + strings.Join(records, f.separator) + f.tail
}
