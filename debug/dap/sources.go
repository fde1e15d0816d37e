package dap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

// mainReference is the sourceReference of a main program that is in no file.
const mainReference = 1

// toClient and fromClient translate line numbers, which a client may count from 0.
func (a *adapter) toClient(line int) int   { return line - 1 + a.firstLine }
func (a *adapter) fromClient(line int) int { return line + 1 - a.firstLine }

func (*adapter) sourceOf(at debug.Location) *protocol.Source {
	s := &protocol.Source{Name: filepath.Base(at.File), Path: at.Path}
	if at.Path == "" && at.Main {
		s.SourceReference = mainReference
	}
	return s
}

func (a *adapter) source(ctx context.Context, args protocol.SourceArguments) (any, error) {
	asked := cmp.Or(args.Source, &protocol.Source{})
	path := asked.Path
	switch reference := cmp.Or(asked.SourceReference, args.SourceReference); {
	case asked.SourceReference == mainReference:
		path = ""
	case reference != 0 && reference != mainReference && path == "":
		return nil, fmt.Errorf("sourceReference 不对：%d", reference)
	}
	found, err := a.session.Source(ctx, path)
	if errors.Is(err, debug.ErrNoSource) {
		err = fmt.Errorf("%w：%s", err, path)
	}
	return protocol.SourceResponseBody{Content: found.Text}, err
}

func (a *adapter) loadedSources(ctx context.Context, _ none) (any, error) {
	files, err := a.session.Sources(ctx)
	return protocol.LoadedSourcesResponseBody{Sources: convert(files, func(at debug.Location) protocol.Source { return *a.sourceOf(at) })}, err
}
