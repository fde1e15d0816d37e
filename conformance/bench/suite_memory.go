package main

func memorySuite(l *lab) []table {
	return []table{{
		title:      "Peak memory for a million values",
		goal:       "jishi/CPython at most 1.5 in each row",
		format:     megabytes,
		jobs:       jobsIn("memory"),
		contenders: l.contenders(peakMemory, l.python, l.jishi),
	}}
}
