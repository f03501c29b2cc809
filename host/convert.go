package host

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/host/align"
	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Convert writes sentences in another format, and notes what that cannot hold.
func (h *Host) Convert(ctx context.Context, from *format.Reader, to *format.Format, w io.Writer) error {
	type converted struct {
		text []byte
		lost []string
	}
	var lost []string
	err := parallel.Ordered(ctx, func(_ context.Context, send func([]srl.Sentence) error) error {
		for {
			batch, err := from.ReadBatch(gather.BatchSize)
			if err != nil || len(batch) == 0 {
				return err
			}
			if err := send(batch); err != nil {
				return err
			}
			h.Step("converting", batch[0].Index, 0)
		}
	}, func() func([]srl.Sentence) (converted, error) {
		return func(batch []srl.Sentence) (c converted, err error) {
			for i := 0; i < len(batch) && err == nil; i++ {
				s := &batch[i]
				if frames, unplaced, err := align.Onto(s, s); err == nil && unplaced == 0 {
					s.Frames = frames // quotes become spans, unless that would lose some
				}
				c.lost = union(c.lost, to.Loses(s))
				c.text, err = to.Append(c.text, s)
			}
			return c, err
		}
	}, func(c converted) error {
		lost = union(lost, c.lost)
		_, err := w.Write(c.text)
		return err
	})
	if err == nil && lost != nil {
		h.Notef("the %s format cannot hold, and leaves out: %s", to.Name, strings.Join(lost, ", "))
	}
	if err == nil && from.Format.Heads {
		h.Notef("%s marks head words, so each argument is a span of one token", from.Format.Name)
	}
	return err
}

func union(list, more []string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
