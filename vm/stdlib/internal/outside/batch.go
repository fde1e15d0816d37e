package outside

import (
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
	"jishi/vm/world"
)

// maxWorkers is the most jobs of a batch that run side by side.
const maxWorkers = 32

// Batch checks the arguments of a function that works on several jobs at once. It
// returns a copy of the list of jobs, which is the parameter named, and how many
// may run at a time.
func Batch(rt *value.Runtime, function, parameter string, jobs, workers value.Value) ([]value.Value, int, error) {
	if !arg.IsReal(workers) {
		return nil, 0, value.TypeErrorf("线程数要是正整数，得到了「%s」", workers.TypeName())
	}
	count, err := arg.Integer(rt, workers)
	switch {
	case err != nil:
		return nil, 0, err
	case arg.Clamp(count) < 1:
		return nil, 0, value.ValueErrorf("线程数要是正整数，现在是 %s", rt.Show(count))
	case jobs.Is(value.KindText):
		return nil, 0, value.TypeErrorf("「%s」的第一个参数（%s）要给一个列表，不能直接给文本", function, parameter)
	case !jobs.Is(value.KindList):
		return nil, 0, value.TypeErrorf("「%s」的第一个参数（%s）要给一个列表，得到了「%s」", function, parameter, jobs.TypeName())
	}
	return slices.Clone(jobs.List().Items()), min(arg.Clamp(count), maxWorkers), nil
}

// BatchReply presents each result of an effect that replies with a batch, or else
// has explain word the failure of the earliest job that had one.
func BatchReply(rt *value.Runtime, batch world.Batch, err error, present func(string) value.Value, explain func(job int, err error) error) ([]value.Value, error) {
	if err != nil {
		return nil, Error(err)
	} else if batch.Failure != nil {
		return nil, explain(len(batch.Results), batch.Failure)
	}
	results, size := make([]value.Value, len(batch.Results)), 0
	for i, result := range batch.Results {
		results[i], size = present(result), size+len(result)
	}
	return results, rt.Reserve(int64(size), 1)
}
