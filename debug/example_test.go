package debug_test

import (
	"context"
	"fmt"
	"log"

	"jishi/bytecode/source"
	"jishi/debug"
)

func Example() {
	ctx := context.Background()
	code := source.NewFile("例.jsh", "令 合计 = 0\n遍历 数 在 [3, 4, 5]：\n    合计 += 数\n")
	session, err := debug.New(debug.Config{Code: code})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	session.Add(ctx, debug.Spec{Line: 3, Condition: "数 > 3"})
	session.Start(ctx)
	for event, err := session.Next(ctx); err == nil && event.Exit == nil; event, err = session.Next(ctx) {
		if event.Stop != nil {
			variables, _ := session.Variables(ctx, debug.View{})
			fmt.Println(event.Stop.Header(), variables[0].Name, variables[0].Value)
			session.Resume(ctx, debug.Motion{Mode: debug.Continue})
		}
	}
	// Output:
	// 暂停（命中第 3 行的断点） 第 3 行 · 模块顶层 合计 3
	// 暂停（命中第 3 行的断点） 第 3 行 · 模块顶层 合计 7
}
