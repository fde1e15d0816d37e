package main

import (
	"fmt"
	"strconv"
	"strings"
)

// The same function of ten statements in each language. NUMBER makes each copy different.
const (
	statementsPerFunction = 10

	jishiFunction = `函数 结算NUMBER(订单们, 折扣 = 9)：
    令 合计 = NUMBER
    令 明细 = {"编号": NUMBER, "各项": [1, 2.5, "三"]}
    遍历 单 在 订单们：
        如果 单.数量 > NUMBER 与 单.单价 <= 100：
            合计 += (单.数量 - 1) * 单.单价 * 折扣 // 10
        否则：
            明细["各项"].追加(最大(单.数量, 合计 % 7))
    当 合计 > 1000：
        合计 = 合计 // 2 - 长度(明细["各项"][1:])
    返回 合计 + 明细["编号"]

`
	pythonFunction = `def 结算NUMBER(订单们, 折扣=9):
    合计 = NUMBER
    明细 = {"编号": NUMBER, "各项": [1, 2.5, "三"]}
    for 单 in 订单们:
        if 单.数量 > NUMBER and 单.单价 <= 100:
            合计 += (单.数量 - 1) * 单.单价 * 折扣 // 10
        else:
            明细["各项"].append(max(单.数量, 合计 % 7))
    while 合计 > 1000:
        合计 = 合计 // 2 - len(明细["各项"][1:])
    return 合计 + 明细["编号"]

`
)

func compileSuite(l *lab) []table {
	large := manyFunctions(10_000)
	large.tenfold = true
	return []table{{
		title:      "Compiling",
		goal:       "jishi/CPython at most 0.5 on 100,000 statements, and growth of about 10",
		format:     milliseconds,
		jobs:       []job{manyFunctions(1_000), large},
		contenders: l.contenders(wallTime, l.python, l.jishi),
	}}
}

// manyFunctions is a program that defines count functions and calls one, so its time goes on compiling.
func manyFunctions(count int) job {
	source := func(function, ending string) string {
		var b strings.Builder
		for i := range count {
			b.WriteString(strings.ReplaceAll(function, "NUMBER", strconv.Itoa(i)))
		}
		return b.String() + ending
	}
	return job{
		name:    fmt.Sprintf("%d statements in %d functions", count*statementsPerFunction, count),
		program: "functions",
		want:    "14\n",
		files: func() map[string]string {
			return map[string]string{
				"functions.jsh": source(jishiFunction, "打印(结算7([]))\n"),
				"functions.py":  source(pythonFunction, "print(结算7([]))\n"),
			}
		},
	}
}
