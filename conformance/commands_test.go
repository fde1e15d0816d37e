package conformance

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
)

// A debugScript returns the commands for a session.
type debugScript func(program) []string

// maxStops is how many pauses a script sees before it lets the program run to its end.
const maxStops = 300

func stepIn(program) []string { return slices.Repeat([]string{"单步"}, maxStops) }

func stepInAndQuit(p program) []string { return append(stepIn(p), "退出") }

func stepOver(program) []string { return slices.Repeat([]string{"下一步"}, maxStops) }

func breakEverywhere(p program) []string {
	command := "断点"
	for line := range lineCount(p) {
		command += fmt.Sprint(" ", line+1)
	}
	return slices.Concat([]string{command}, slices.Repeat([]string{"变量", "栈", "继续"}, maxStops), []string{"清空断点"})
}

// randomCommands only looks: nothing that it evaluates has an effect.
func randomCommands(p program) []string {
	return append(drawCommands(p, maxStops/2,
		"单步,单步,单步,下一步,下一步,跳出,继续,运行到 LINE,断点 LINE,断点 LINE,断点 LINE 如果 NAME,取消断点 LINE,断点,"+
			"异常断点,取消异常断点,监视 NAME,取消监视,显示 NAME,取消显示,变量,变量 全部,变量 全局,查看 NAME,展开 NAME,栈,上,上,下,源码",
	), "清空断点", "取消异常断点", "取消监视")
}

// meddle sets the variables of a random program, calls into it, and quits halfway.
// It shows that no optimisation carries a variable's value from one statement to the next.
func meddle(p program) []string {
	return append(drawCommands(p, 20+len(p.file.Text)%maxStops,
		"单步,单步,单步,单步,下一步,下一步,上,变量,设 甲 = LINE,设 乙 = 0.5,设 丙 = 2 ** 63 - 1,设 乙 += 甲,"+
			"查看 改() + 甲,查看 [乙].映射(函数(x)：x // 丙),查看 [甲 遍历 甲 在 列]",
	), "退出")
}

// drawCommands draws from comma-separated choices, seeded by the program's text.
func drawCommands(p program, count int, choices string) (commands []string) {
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(p.file.Text))), 0))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	templates := strings.Split(choices, ",")
	words := strings.FieldsFunc(p.file.Text+" 甲", func(r rune) bool { return r < '一' || r > '鿿' })
	for range count {
		command := strings.Replace(pick(templates), "LINE", fmt.Sprint(1+random.IntN(lineCount(p))), 1)
		commands = append(commands, strings.Replace(command, "NAME", pick(words), 1))
	}
	return commands
}

func lineCount(p program) int { return strings.Count(p.file.Text, "\n") + 1 }
