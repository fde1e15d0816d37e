// Package matrix is the module 矩阵.
package matrix

import (
	"cmp"
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/series"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 矩阵.
func Module() module.Def {
	return module.Def{Help: "矩阵的乘法、行列式和线性方程组；矩阵就是由各行组成的列表", Funcs: []*value.Builtin{
		value.Func("构造(行数, 列数, 初值=0)", "每一格都是初值的矩阵", filled),
		value.Func("单位(阶)", "单位矩阵", identity),
		value.Func("行数(甲)", "有几行", measure("行数", matrix.rows)),
		value.Func("列数(甲)", "有几列", measure("列数", matrix.columns)),
		value.Func("转置(甲)", "行列互换", transpose),
		value.Func("乘(甲, 乙)", "矩阵相乘", multiply),
		value.Func("行列式(甲)", "方阵的行列式；全是整数时精确计算", determinant),
		value.Func("解方程(甲, 乙)", "解线性方程组 甲·x = 乙", solve),
	}}
}

// A matrix is rows of numbers, all of one length, that no list shares.
type matrix [][]value.Value

func (m matrix) rows() int    { return len(m) }
func (m matrix) columns() int { return len(m[0]) }

func (m matrix) value() value.Value {
	rows := make([]value.Value, len(m))
	for i, row := range m {
		rows[i] = value.NewList(row)
	}
	return value.NewList(rows)
}

func (m matrix) transposed() matrix {
	t := make(matrix, m.columns())
	for j := range t {
		t[j] = make([]value.Value, m.rows())
		for i, row := range m {
			t[j][i] = row[j]
		}
	}
	return t
}

func newMatrix(rt *value.Runtime, rows, columns int, initial value.Value) (matrix, error) {
	if err := rt.Reserve(int64(rows), int64(min(columns, value.MaxAllocation))*value.ItemSize+limit.ListSize); err != nil {
		return nil, err
	}
	m := make(matrix, rows)
	for i := range m {
		m[i] = slices.Repeat([]value.Value{initial}, columns)
	}
	return m, nil
}

func read(rt *value.Runtime, v value.Value, function string) (matrix, error) {
	switch {
	case series.IsText(v):
		return nil, value.TypeErrorf("「%s」要传一个矩阵（列表的列表），不能传文本", function)
	case !v.Iterable():
		return nil, value.TypeErrorf("「%s」要传一个矩阵（列表的列表）", function)
	}
	rows, err := rt.Items(v)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, value.ValueErrorf("「%s」要至少有一行，现在是空的", function)
	}
	var meter limit.Meter
	m := make(matrix, len(rows))
	for i, row := range slices.Clone(rows) {
		if m[i], err = readRow(rt, row, function, i+1); err != nil {
			return nil, err
		}
		if len(m[i]) != m.columns() {
			return nil, value.ValueErrorf("「%s」每行的长度要相同：第 1 行有 %d 个，第 %d 行有 %d 个", function, m.columns(), i+1, len(m[i]))
		}
		if j := series.IndexNonNumber(m[i]); j >= 0 {
			return nil, value.TypeErrorf("「%s」第 %d 行第 %d 个不是数字：%s", function, i+1, j+1, rt.Show(m[i][j]))
		}
		if err := meter.Add(rt, m.columns()*value.ItemSize); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func readRow(rt *value.Runtime, v value.Value, function string, number int) ([]value.Value, error) {
	switch {
	case series.IsText(v):
		return nil, value.TypeErrorf("「%s」第 %d 行不是列表（是文本）", function, number)
	case !v.Iterable():
		return nil, value.TypeErrorf("「%s」第 %d 行不是列表", function, number)
	}
	row, err := rt.Items(v)
	return slices.Clone(row), err
}

func filled(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := cmp.Or(series.NeedInteger(rt, args[0], "构造", "行数"), series.NeedInteger(rt, args[1], "构造", "列数")); err != nil {
		return value.Value{}, err
	}
	rows, columns := arg.Clamp(args[0]), arg.Clamp(args[1])
	if rows <= 0 || columns <= 0 {
		return value.Value{}, value.ValueErrorf("「构造」的行数和列数都要大于 0（给的是 %s 和 %s）", rt.Show(args[0]), rt.Show(args[1]))
	}
	if err := series.NeedNumber(rt, args[2], "构造", "初值"); err != nil {
		return value.Value{}, err
	}
	m, err := newMatrix(rt, rows, columns, args[2])
	return m.value(), err
}

func identity(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := series.NeedInteger(rt, args[0], "单位", "阶"); err != nil {
		return value.Value{}, err
	}
	size := arg.Clamp(args[0])
	if size <= 0 {
		return value.Value{}, value.ValueErrorf("「单位」的阶要大于 0（给的是 %s）", rt.Show(args[0]))
	}
	m, err := newMatrix(rt, size, size, value.Int(0))
	for i := range m {
		m[i][i] = value.Int(1)
	}
	return m.value(), err
}

func measure(name string, size func(matrix) int) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		m, err := read(rt, args[0], name)
		if err != nil {
			return value.Value{}, err
		}
		return value.Int(int64(size(m))), nil
	}
}

func transpose(rt *value.Runtime, args []value.Value) (value.Value, error) {
	m, err := read(rt, args[0], "转置")
	if err != nil {
		return value.Value{}, err
	}
	return m.transposed().value(), nil
}

func multiply(rt *value.Runtime, args []value.Value) (value.Value, error) {
	a, err := read(rt, args[0], "乘")
	if err != nil {
		return value.Value{}, err
	}
	b, err := read(rt, args[1], "乘")
	if err != nil {
		return value.Value{}, err
	}
	if a.columns() != b.rows() {
		return value.Value{}, value.ValueErrorf("「乘」要求左矩阵的列数等于右矩阵的行数，实际是 %d×%d 乘 %d×%d",
			a.rows(), a.columns(), b.rows(), b.columns())
	}
	product, err := newMatrix(rt, a.rows(), b.columns(), value.Int(0))
	if err != nil {
		return value.Value{}, err
	}
	columns := b.transposed()
	for i, row := range a {
		for j, column := range columns {
			if product[i][j], err = series.Dot(rt, row, column); err != nil {
				return value.Value{}, err
			}
		}
	}
	return product.value(), nil
}

func readSquare(rt *value.Runtime, v value.Value, function string) (matrix, error) {
	m, err := read(rt, v, function)
	if err == nil && m.rows() != m.columns() {
		err = value.ValueErrorf("「%s」只对方阵有定义，这个矩阵是 %d×%d", function, m.rows(), m.columns())
	}
	return m, err
}

func determinant(rt *value.Runtime, args []value.Value) (value.Value, error) {
	m, err := readSquare(rt, args[0], "行列式")
	if err != nil {
		return value.Value{}, err
	}
	if exact := m.integers(); exact != nil {
		d, err := exact.triangulate(rt)
		if err != nil {
			return value.Value{}, err
		}
		return wholeResult(rt, d)
	}
	floats, err := m.floats()
	if err != nil {
		return value.Value{}, err
	}
	d, _, err := floats.eliminate(rt, false)
	return value.Float(d), err
}

func solve(rt *value.Runtime, args []value.Value) (value.Value, error) {
	m, err := readSquare(rt, args[0], "解方程")
	if err != nil {
		return value.Value{}, err
	}
	constants, err := series.Items(rt, args[1], func() string { return "「解方程」右边的常数项要传一列数" })
	if err != nil {
		return value.Value{}, err
	}
	if len(constants) != m.rows() {
		return value.Value{}, value.ValueErrorf("「解方程」右边要有 %d 个常数（与系数矩阵的行数一致），实际有 %d 个", m.rows(), len(constants))
	}
	if i := series.IndexNonNumber(constants); i >= 0 {
		return value.Value{}, value.TypeErrorf("「解方程」右边第 %d 个不是数字：%s", i+1, rt.Show(constants[i]))
	}
	for i := range m {
		m[i] = append(m[i], constants[i])
	}
	if exact := m.integers(); exact != nil {
		switch d, err := exact.triangulate(rt); {
		case err != nil:
			return value.Value{}, err
		case d.Sign() == 0:
			return value.Value{}, singularError()
		case fitsFloat(d):
			return exact.solution(rt, d)
		}
	}
	floats, err := m.floats()
	if err != nil {
		return value.Value{}, err
	}
	return floats.solution(rt)
}

func singularError() error {
	return value.ValueErrorf("「解方程」这个方程组没有唯一解（系数矩阵的行列式为 0）")
}
