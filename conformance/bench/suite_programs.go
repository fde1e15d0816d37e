package main

func workloadsSuite(l *lab) []table {
	return []table{{
		title:      "Workloads",
		goal:       "CPython/jishi at least 2.0 in the mean and 1.0 in each row",
		format:     milliseconds,
		jobs:       jobsIn("workloads"),
		contenders: l.contenders(wallTime, l.jishi, l.python, l.lua),
	}}
}

func everydaySuite(l *lab) []table {
	return againstCPython(l, "Everyday programs", "everyday")
}

// heldOutSuite shows whether tuning carries over to other programs. It can do so only while nobody
// tunes on these.
func heldOutSuite(l *lab) []table {
	return againstCPython(l, "Held-out programs", "heldout")
}

// againstCPython times the programs in a folder that has no Lua twins.
func againstCPython(l *lab, title, folder string) []table {
	return []table{{
		title:      title,
		goal:       "as for the workloads",
		format:     milliseconds,
		jobs:       jobsIn(folder),
		contenders: l.contenders(wallTime, l.jishi, l.python),
	}}
}
