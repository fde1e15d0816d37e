package syntax

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"jishi/bytecode/source"
)

// outcome returns the result of a parse on one line: the tree, or the fault.
func outcome(tree Node, err error) string {
	if err == nil {
		return dump(reflect.ValueOf(tree))
	}
	fault, ok := errors.AsType[*source.Error](err)
	if !ok {
		return "not a *source.Error: " + err.Error()
	}
	text := fmt.Sprintf("%s %d:%d %s", fault.Code, fault.Pos.Line, fault.Pos.Col, fault.Message)
	if fault.Fix != nil {
		text += " " + fault.Fix.Old + "→" + fault.Fix.New
	}
	return text
}

// dump writes a node as Type(fields), a part of one as (fields) and nil as _.
// Leaves appear as in the source. Places and trailing empty fields are left out.
func dump(v reflect.Value) string {
	if kind := v.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil() {
		return "_"
	}
	switch n := v.Interface().(type) {
	case *Program:
		return dumpEach(reflect.ValueOf(n.Body), "; ")
	case *ExprStmt:
		return dump(reflect.ValueOf(n.X))
	case *Name:
		return n.Name
	case *Int:
		if n.Big != nil {
			return "big" + n.Big.String()
		}
		return fmt.Sprint(n.Value)
	case *Float:
		return fmt.Sprint("float", n.Value)
	case *Text:
		return strconv.Quote(n.Value)
	case *Bool:
		return map[bool]string{true: "真", false: "假"}[n.Value]
	case *Nil:
		return "空"
	case string:
		return strconv.Quote(n)
	case Node:
		node := reflect.ValueOf(n).Elem()
		return node.Type().Name() + dump(node)
	}
	switch v.Kind() {
	case reflect.Pointer:
		return dump(v.Elem())
	case reflect.Slice:
		return "[" + dumpEach(v, " ") + "]"
	case reflect.Struct:
		return "(" + dumpFields(v) + ")"
	}
	return fmt.Sprint(v.Interface())
}

func dumpEach(slice reflect.Value, separator string) string {
	var items []string
	for _, item := range slice.Seq2() {
		items = append(items, dump(item))
	}
	return strings.Join(items, separator)
}

func dumpFields(v reflect.Value) string {
	var fields []string
	used := 0
	for field, value := range v.Fields() {
		if field.Anonymous || field.Name == "At" || !field.IsExported() {
			continue
		}
		fields = append(fields, dump(value))
		if !value.IsZero() {
			used = len(fields)
		}
	}
	return strings.Join(fields[:used], " ")
}
