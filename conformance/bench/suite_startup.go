package main

func startupSuite(l *lab) []table {
	files := func() map[string]string {
		return map[string]string{"hello.jsh": "打印(1)\n", "hello.py": "print(1)\n", "hello.lua": "print(1)\n"}
	}
	return []table{{
		title:      "Start-up",
		goal:       "jishi/CPython at most 0.5",
		format:     milliseconds,
		jobs:       []job{{name: "one line", program: "hello", files: files, want: "1\n"}},
		contenders: l.contenders(wallTime, l.python, l.jishi, l.lua),
		runs:       50,
	}}
}
