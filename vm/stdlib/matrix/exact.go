package matrix

import (
	"math/big"
	"slices"

	"jishi/vm/value"
)

// An exactMatrix is a square of integers, perhaps with a column of constants beside it.
type exactMatrix [][]*big.Int

// integers returns nil if m holds a 小数.
func (m matrix) integers() exactMatrix {
	exact := make(exactMatrix, m.rows())
	for i, row := range m {
		if slices.ContainsFunc(row, value.Value.IsFloat) {
			return nil
		}
		for _, v := range row {
			exact[i] = append(exact[i], new(big.Int).Set(v.BigInt()))
		}
	}
	return exact
}

// triangulate makes m upper triangular and returns its determinant. It is Bareiss's
// method, in which every division is exact.
func (m exactMatrix) triangulate(rt *value.Runtime) (*big.Int, error) {
	sign, previous := int64(1), big.NewInt(1)
	var left, right big.Int
	for k := range m {
		below := slices.IndexFunc(m[k:], func(row []*big.Int) bool { return row[k].Sign() != 0 })
		if below < 0 {
			return new(big.Int), nil
		}
		if below > 0 {
			m[k], m[k+below], sign = m[k+below], m[k], -sign
		}
		for _, row := range m[k+1:] {
			for c := k + 1; c < len(row); c++ {
				left.Sub(left.Mul(row[c], m[k][k]), right.Mul(row[k], m[k][c]))
				row[c].Quo(&left, previous)
			}
			if err := rt.Poll(); err != nil {
				return nil, err
			}
		}
		previous = m[k][k]
	}
	return new(big.Int).Mul(previous, big.NewInt(sign)), nil
}

// solution solves the triangulated m. By Cramer's rule each unknown is an integer
// over the determinant, so it is those integers that are sought.
func (m exactMatrix) solution(rt *value.Runtime, determinant *big.Int) (_ value.Value, err error) {
	n := len(m)
	numerators, unknowns := make([]*big.Int, n), make([]value.Value, n)
	for i, row := range slices.Backward(m) {
		sum := new(big.Int).Mul(determinant, row[n])
		for j := i + 1; j < n; j++ {
			sum.Sub(sum, new(big.Int).Mul(row[j], numerators[j]))
		}
		numerators[i] = sum.Quo(sum, row[i])
		if whole, rest := new(big.Int).QuoRem(sum, determinant, new(big.Int)); rest.Sign() == 0 {
			unknowns[i], err = wholeResult(rt, whole)
		} else {
			unknowns[i], err = rt.Div(value.BigInt(sum), value.BigInt(determinant))
		}
		if err != nil {
			return value.Value{}, err
		}
	}
	return value.NewList(unknowns), nil
}

func fitsFloat(n *big.Int) bool { return n.CmpAbs(big.NewInt(1<<53)) <= 0 }

// wholeResult is n as the module gives it: a 小数 once it is too large to be one exactly.
func wholeResult(rt *value.Runtime, n *big.Int) (value.Value, error) {
	if fitsFloat(n) {
		return value.BigInt(n), nil
	}
	return rt.ToFloat(value.BigInt(n))
}
