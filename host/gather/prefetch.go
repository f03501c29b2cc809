package gather

import (
	"context"
	"io"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Reader gives sentences, then io.EOF.
type Reader interface {
	Read() (srl.Sentence, error)
}

// Prefetch parses a file on another core while its sentences are used. It
// closes the file at its end, or once ctx is done.
func Prefetch(ctx context.Context, path string, options format.Options) (Reader, error) {
	reader, err := format.Open(path, options)
	if err != nil {
		return nil, err
	}
	p := &prefetcher{batches: make(chan []srl.Sentence, inFlight)}
	go func() {
		defer reader.Close()
		defer close(p.batches)
		for p.err == nil {
			var batch []srl.Sentence
			if batch, p.err = reader.ReadBatch(BatchSize); p.err == nil && len(batch) < BatchSize {
				p.err = io.EOF
			}
			select {
			case p.batches <- batch:
			case <-ctx.Done():
				p.err = context.Cause(ctx)
			}
		}
	}()
	return p, nil
}

type prefetcher struct {
	batches chan []srl.Sentence
	err     error // why batches was closed
	batch   []srl.Sentence
}

func (p *prefetcher) Read() (srl.Sentence, error) {
	for len(p.batch) == 0 {
		var open bool
		if p.batch, open = <-p.batches; !open {
			return srl.Sentence{}, p.err
		}
	}
	s := &p.batch[0]
	p.batch = p.batch[1:]
	return *s, nil
}
