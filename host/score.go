package host

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rolecall-srl/rolecall/host/experiment"
	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/score"
)

// A Scoring says which files to score against gold.
type Scoring struct {
	Gold      string
	Predicted []string
	Reading   format.Options // of the predicted files
	score.Options
}

// Score applies the official measure to each predicted file, on the sentences that gold annotates.
func (h *Host) Score(ctx context.Context, s Scoring) ([]experiment.Result, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	gold, err := gather.Prefetch(ctx, s.Gold, format.Options{})
	if err != nil {
		return nil, err
	}
	readers, results := make([]gather.Reader, len(s.Predicted)), make([]experiment.Result, len(s.Predicted))
	for i, path := range s.Predicted {
		if readers[i], err = gather.Prefetch(ctx, path, s.Reading); err != nil {
			return nil, err
		}
		results[i].Options = s.Options
	}
	for count, ended := 0, false; !ended; count++ {
		sentence, goldErr := gold.Read()
		for i, reader := range readers {
			predicted, err := gather.ReadBeside(&sentence, goldErr, gold, reader, s.Gold, s.Predicted[i])
			if err != nil && !errors.Is(err, io.EOF) {
				return nil, err
			}
			if sentence.Annotated() {
				results[i].Series.Add(results[i].Tally.Add(sentence.Frames, predicted.Frames))
			}
		}
		if ended = goldErr != nil; count%gather.BatchSize == 0 {
			h.Step("scoring", count, 0)
		}
	}
	for i := range results {
		if results[i].Sentences == 0 {
			return nil, fmt.Errorf("%s has no annotated sentence; give the gold file first", s.Gold)
		}
		h.noteMismatches(s.Predicted[i], &results[i].Tally)
	}
	return results, nil
}

func (h *Host) noteMismatches(path string, t *score.Tally) {
	if t.Missing > 0 {
		h.Notef("%s has no frame for %d gold predicates; their arguments count as missed", path, t.Missing)
	}
	if t.Extra > 0 && !t.EndToEnd {
		h.Notef("%s has %d predicates that gold lacks; they are skipped, unless you pass --end-to-end", path, t.Extra)
	}
	if t.OtherLemma > 0 && t.Strict {
		h.Notef("%s gives %d predicates another lemma than gold; their arguments count as missed", path, t.OtherLemma)
	} else if t.OtherLemma > 0 {
		h.Notef("%s gives %d predicates another lemma than gold; they are matched by position, unless you pass --strict", path, t.OtherLemma)
	}
}
