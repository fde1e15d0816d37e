package engine_test

import (
	"context"
	"fmt"
	"os"
	"time"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

func Example() {
	program := engine.New(world.New(world.Config{Stdout: os.Stdout}), engine.NewVM)
	defer program.Close()
	program.Globals.Set("单价", value.Int(12))
	file := source.NewFile("账.jsh", "合计 = 单价 * 3\n打印(`合计 {合计} 元`)")
	if _, err := program.Exec(context.Background(), file); err != nil {
		report, _ := engine.Report(err)
		fmt.Println(report)
		return
	}
	fmt.Println(program.Globals.Get("合计").Int())
	// Output:
	// 合计 36 元
	// 36
}

func ExampleProgram_Do() {
	program := engine.New(world.New(world.Config{}), engine.NewVM)
	defer program.Close()
	rate := value.Func("汇率()", "今天的汇率", func(*value.Runtime, []value.Value) (value.Value, error) {
		return value.Float(7.25), nil
	})
	program.Globals.Set("汇率", rate.Value())
	convert, _ := program.Exec(context.Background(), source.NewFile("", "(函数(美元)：美元 * 汇率())"))
	err := program.Do(context.Background(), func() error {
		yuan, err := program.Runtime.Call(convert, value.Int(4))
		fmt.Println(yuan.Float())
		return err
	})
	fmt.Println(err)
	// Output:
	// 29
	// <nil>
}

func ExampleSandbox() {
	file := source.NewFile("", "当 真：\n    甲 = 1")
	sandbox := engine.Sandbox{Timeout: 50 * time.Millisecond}
	result := sandbox.Run(context.Background(), world.Config{}, engine.NewVM, file)
	fmt.Println(result.Error.Message)
	// Output: 执行超时：运行时间超过了沙箱的上限（0.05 秒）
}
