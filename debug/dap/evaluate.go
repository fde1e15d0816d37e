package dap

import (
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf16"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

func (a *adapter) evaluate(ctx context.Context, args protocol.EvaluateArguments) (any, error) {
	if a.stop == nil {
		return nil, errors.New("程序没停在断点上，现在没法求值")
	}
	frame, err := a.frameOrInnermost(args.FrameId)
	if err != nil {
		return nil, err
	}
	query := debug.Query{Frame: frame, Expr: args.Expression, Passive: args.Context == "hover", Whole: args.Context == "clipboard"}
	v, err := relaying(a, ctx, a.session.Evaluate, query)
	if f, ok := errors.AsType[*debug.Fault](err); ok && f.Trailing && args.Context == "repl" {
		// The debug console also takes two things that are not expressions.
		if subject, ok := strings.CutPrefix(strings.TrimSpace(args.Expression), "来源"); ok && strings.IndexFunc(subject, unicode.IsSpace) == 0 {
			return a.origin(ctx, debug.Query{Frame: frame, Expr: strings.TrimSpace(subject)})
		}
		if strings.ContainsAny(args.Expression, "=＝") {
			v, err = relaying(a, ctx, a.session.Assign, debug.Assignment{Frame: frame, Text: args.Expression})
			a.invalidate()
		}
	}
	if err != nil {
		return nil, expressionError(err)
	}
	row := a.describeVariable(frame, v)
	return protocol.EvaluateResponseBody{
		Result: row.Value, Type: row.Type,
		VariablesReference: row.VariablesReference, NamedVariables: row.NamedVariables, IndexedVariables: row.IndexedVariables,
	}, nil
}

// origin goes back to the statement that last changed a value, for which the protocol has no request.
func (a *adapter) origin(ctx context.Context, q debug.Query) (any, error) {
	if err := a.session.Why(ctx, q); err != nil {
		return nil, expressionError(err)
	}
	a.resumed()
	return protocol.EvaluateResponseBody{Result: "正在往回找 " + q.Expr + " 的来源"}, nil
}

// invalidate has the client fetch the variables again, since one may have changed.
func (a *adapter) invalidate() {
	if a.refreshes {
		a.then(func() {
			a.event("invalidated", protocol.InvalidatedEventBody{Areas: []protocol.InvalidatedAreas{"variables"}})
		})
	}
}

func expressionError(err error) error {
	if errors.Is(err, debug.ErrEmpty) {
		return errors.New("求值的表达式是空的")
	}
	if f, ok := errors.AsType[*debug.Fault](err); ok {
		f.Location = debug.Location{}
	}
	return err
}

func (a *adapter) setExpression(ctx context.Context, args protocol.SetExpressionArguments) (any, error) {
	frame, err := a.frameOrInnermost(args.FrameId)
	if err != nil {
		return nil, err
	}
	return a.assign(ctx, frame, args.Expression, args.Value)
}

// assign returns the body for setVariable and setExpression, which is the same.
func (a *adapter) assign(ctx context.Context, frame int, target, value string) (any, error) {
	v, err := relaying(a, ctx, a.session.Assign, debug.Assignment{Frame: frame, Text: target + " = " + value})
	if err != nil {
		return nil, expressionError(err)
	}
	a.invalidate() // the previews of all that hold the value
	row := a.describeVariable(frame, v)
	return protocol.SetVariableResponseBody{
		Value: row.Value, Type: row.Type,
		VariablesReference: row.VariablesReference, NamedVariables: row.NamedVariables, IndexedVariables: row.IndexedVariables,
	}, nil
}

func (a *adapter) completions(ctx context.Context, args protocol.CompletionsArguments) (any, error) {
	frame, err := a.frameOrInnermost(args.FrameId)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(args.Text, "\n")
	line := utf16.Encode([]rune(lines[clamp(a.fromClient(args.Line)-1, len(lines)-1)]))
	cursor := clamp(args.Column-a.firstColumn, len(line))
	found, err := a.session.Complete(ctx, debug.Fragment{Frame: frame, Text: string(utf16.Decode(line[:cursor]))})
	typed := len(utf16.Encode([]rune(found.Typed)))
	return completionsBody{convert(found.Words, func(word string) completionRow {
		return completionRow{Label: word, Start: cursor - typed + a.firstColumn, Length: typed}
	})}, err
}

func clamp(n, highest int) int { return min(max(n, 0), highest) }
