package mcp

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"jishi/bytecode/source"
)

// schemaOf panics if T is not fit for JSON.
func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[status]():          oneOf(paused, running, finished, failed),
		reflect.TypeFor[stepMode]():        oneOf(slices.Sorted(maps.Keys(stepModes()))...),
		reflect.TypeFor[action]():          oneOf(adding, removing),
		reflect.TypeFor[extent]():          oneOf(preview, whole, children),
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[source.Error]():    {Type: "object", Required: []string{"code", "title", "message", "line", "col", "hint"}},
	}})
	if err != nil {
		panic(err)
	}
	return schema
}

func oneOf[Word ~string](words ...Word) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, word := range words {
		schema.Enum = append(schema.Enum, string(word))
	}
	return schema
}

// decode checks arguments against their schema. A null counts as left out.
func decode[Args any](data json.RawMessage, schema *jsonschema.Schema) (args Args, err error) {
	if len(data) == 0 {
		data = json.RawMessage("{}")
	}
	var given map[string]any
	if json.Unmarshal(data, &given) != nil {
		return args, errors.New("arguments 要是一个 JSON 对象")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch property := schema.Properties[name]; {
		case property == nil:
			return args, unknown("参数", name, schema.PropertyOrder)
		case property.Enum != nil && given[name] != nil && !slices.Contains(property.Enum, given[name]):
			return args, wrongArgument(name, property)
		}
	}
	for _, name := range schema.Required {
		if given[name] == nil {
			return args, fmt.Errorf("缺少参数 %s", name)
		}
	}
	// To JSON Schema 2.0 is an integer. To Go it is one only once it has been written again.
	if data, err = json.Marshal(given); err == nil {
		err = json.Unmarshal(data, &args)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:] // without an embedded struct's
		return args, wrongArgument(name, schema.Properties[name])
	}
	return args, err
}

func wrongArgument(name string, schema *jsonschema.Schema) error {
	return fmt.Errorf("参数 %s 要是%s", name, expected(schema))
}

// expected words what a schema accepts.
func expected(schema *jsonschema.Schema) string {
	switch {
	case schema.Enum != nil:
		return fmt.Sprintf(" %s 中的一个", strings.Trim(fmt.Sprint(schema.Enum), "[]"))
	case schema.Items != nil:
		return expected(schema.Items) + "的数组"
	case schema.Type == "integer":
		return "整数"
	case schema.Type == "boolean":
		return " true 或 false"
	}
	return "字符串"
}
