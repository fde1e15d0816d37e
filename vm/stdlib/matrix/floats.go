package matrix

import (
	"math"

	"jishi/vm/stdlib/internal/series"
	"jishi/vm/value"
)

// A floatMatrix is a square of floats, perhaps with a column of constants beside it.
type floatMatrix [][]float64

// tinyPivot is the size below which a pivot is taken for rounding noise.
const tinyPivot = 1e-12

func (m matrix) floats() (floats floatMatrix, err error) {
	floats = make(floatMatrix, m.rows())
	for i, row := range m {
		if floats[i], err = series.Floats(row); err != nil {
			return nil, err
		}
	}
	return floats, nil
}

// largest returns the first row, from top down, with the largest magnitude in a column.
func (m floatMatrix) largest(column, top int) (row int, magnitude float64) {
	row = top
	for r := top + 1; r < len(m); r++ {
		if math.Abs(m[r][column]) > math.Abs(m[row][column]) {
			row = r
		}
	}
	return row, math.Abs(m[row][column])
}

// eliminate clears each column below its pivot, and on request above it too.
func (m floatMatrix) eliminate(rt *value.Runtime, above bool) (determinant float64, regular bool, err error) {
	// A column of small numbers is held to a smaller threshold.
	thresholds := make([]float64, len(m))
	for k := range m {
		_, scale := m.largest(k, 0)
		thresholds[k] = tinyPivot * min(scale, 1)
	}
	determinant = 1
	for k := range m {
		pivot, magnitude := m.largest(k, k)
		if magnitude == 0 || magnitude < thresholds[k] {
			return 0, false, nil
		}
		if pivot != k {
			m[k], m[pivot], determinant = m[pivot], m[k], -determinant
		}
		determinant *= m[k][k]
		for r, row := range m {
			if factor := row[k] / m[k][k]; factor != 0 && (r > k || r < k && above) {
				for c := k; c < len(row); c++ {
					// The conversion keeps Go from fusing the two operations.
					row[c] -= float64(factor * m[k][c])
				}
			}
		}
		if err := rt.Poll(); err != nil {
			return 0, false, err
		}
	}
	return determinant, true, nil
}

func (m floatMatrix) solution(rt *value.Runtime) (value.Value, error) {
	_, regular, err := m.eliminate(rt, true)
	if err != nil {
		return value.Value{}, err
	}
	if !regular {
		return value.Value{}, singularError()
	}
	unknowns := make([]float64, len(m))
	for i, row := range m {
		unknowns[i] = row[len(m)] / row[i]
	}
	return series.List(unknowns), nil
}
