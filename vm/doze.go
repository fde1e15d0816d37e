package vm

// While only the selected statements are armed, the machine dozes: the loop gets no
// hook, and so skips even the look into the table. The first instruction of each such
// statement has the form wakes, which gives the loop its hook back.

// markSelected gives that form to the selected statements of one of f's activations,
// and their own to all others.
func (m *Machine) markSelected(f *function, code []instr) {
	for at, line := range m.selected[f.address:][:len(code)] {
		if in := &code[at]; line != 0 {
			in.form = wakes
		} else {
			in.form = in.linkedForm
		}
	}
}
