package value

// A Task is a built-in's work that needs functions of the program called, such
// as 列表.映射 or an import. It asks for each call in turn rather than making it,
// so the VM runs the callee as an ordinary frame: no Go stack builds up, and a
// checkpoint can be taken in the middle.
//
// An error in a call abandons the task. Work that must catch errors, or that
// cannot easily be cut into steps, uses [Runtime.Call].
type Task interface {
	Saver
	// Step takes the result of the last call, unset at first, and fills in next.
	Step(rt *Runtime, last Value, next *Step) error
}

// A Repeater is a Task that mostly calls one function again and again.
type Repeater interface {
	// Repeat is Step for such a call, which takes args. If something else is next, or the
	// call takes another number of arguments, it does nothing and reports false.
	Repeat(last Value, args []Value) bool
}

// A TaskFunc starts a Task. It gets its arguments as a [BuiltinFunc] does.
type TaskFunc func(rt *Runtime, args []Value) (Task, error)

// A Step is what a Task wants next: a call, or to end.
type Step struct {
	Func   Value // unset once the task is done
	Result Value
	args   [2]Value
	count  int
}

// Call asks for a call of fn with at most two arguments.
func (s *Step) Call(fn Value, args ...Value) {
	s.Func, s.count = fn, len(args)
	//lint:ignore S1001 copy is a call into the runtime, and this runs for each item of a list
	for i, arg := range args {
		s.args[i] = arg
	}
}

// Done ends the task with its result.
func (s *Step) Done(result Value) { s.Func, s.Result = Value{}, result }

// Args returns the arguments of the call that was asked for.
func (s *Step) Args() []Value { return s.args[:s.count] }

// RunTask takes a task to its end through [Runtime.Call].
func (rt *Runtime) RunTask(task Task) (Value, error) {
	var last Value
	var next Step
	for {
		err := task.Step(rt, last, &next)
		if err != nil || !next.Func.IsSet() {
			return next.Result, err
		}
		if last, err = rt.Call(next.Func, next.Args()...); err != nil {
			return Value{}, err
		}
	}
}
