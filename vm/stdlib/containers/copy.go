package containers

import (
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

func deepCopy(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return (&copier{rt: rt}).copy(args[0])
}

type copier struct {
	rt    *value.Runtime
	path  limit.Path
	meter limit.Meter
}

func (c *copier) copy(v value.Value) (value.Value, error) {
	switch v.Kind() {
	case value.KindList:
		return c.list(v)
	case value.KindDict, value.KindSet:
		return c.table(v)
	}
	return v, nil
}

// enter descends into a container that holds that many values.
func (c *copier) enter(container value.Value, values int) error {
	if err := c.path.Enter(container); err != nil {
		return err
	}
	return c.meter.Add(c.rt, limit.ListSize+values*value.ItemSize)
}

func (c *copier) list(v value.Value) (_ value.Value, err error) {
	if err := c.enter(v, v.List().Len()); err != nil {
		return value.Value{}, err
	}
	list := value.ListOf(v.List().Items()...)
	items := list.List().Items()
	for i, item := range items {
		if items[i], err = c.copy(item); err != nil {
			return value.Value{}, err
		}
	}
	c.path.Leave()
	return list, nil
}

func (c *copier) table(v value.Value) (value.Value, error) {
	if err := c.enter(v, 2*v.Table().Len()); err != nil {
		return value.Value{}, err
	}
	table := v.Table().Clone()
	for key, item := range table.All() {
		copied, err := c.copy(item)
		if err != nil {
			return value.Value{}, err
		}
		if copied != item {
			table.Put(key, copied)
		}
	}
	c.path.Leave()
	return table.Value(), nil
}
