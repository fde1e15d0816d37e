package world

// Shadow makes w repeat the run in another World, which must stay ahead of it. Each
// effect of w gets the reply that the leader's got, and does not happen again; one
// that differs from the leader's is a [Departed] error. Output is w's own.
//
// Neither World may have had an effect yet, and the two take turns on their goroutines.
func (w *World) Shadow(leader *World) {
	leader.Record()
	w.Record()
	w.leader = leader
}

// repeat answers e as the leader was answered, which can then forget that reply.
func repeat[R any](w *World, e effect) (R, error) {
	at := &w.log.at
	view := *w.leader.log
	view.at = *at
	reply, err := replay[R](&view, e)
	if view.at == *at {
		what := "要「" + e.name + "」"
		if e.path != "" {
			what += "（" + e.path + "）"
		}
		return reply, &Error{Kind: Departed, Detail: what + "，而另一个程序在这里没有做同样的操作"}
	}
	*at, w.log.end = view.at, view.at
	w.leader.Forget(*at)
	return reply, err
}
