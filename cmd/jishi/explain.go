package main

import "jishi/bytecode/source"

func explainCommand() command {
	return command{
		names:   []string{"错误", "explain"},
		words:   "[错误码]",
		summary: "解释一个错误码；不给错误码就全部列出来",
		declare: func(*flagSet) action { return explain },
	}
}

func explain(in *invocation) error {
	code, given, err := in.optionalWord()
	if err != nil {
		return err
	}
	if !given {
		return in.println(source.Overview())
	}
	explanation, ok := source.Explain(code)
	if !ok {
		return usagef("没有错误码「%s」。用 jishi 错误 看全部的错误码。", code)
	}
	return in.println(explanation.String())
}
