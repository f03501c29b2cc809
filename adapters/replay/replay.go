// Package replay serves a system's saved output as a plugin. This is how
// CoNLL-2005 submissions, and any file that someone sent, join an ensemble.
package replay

import (
	"context"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// Options say which file to serve.
type Options struct {
	Path    string   `json:"path"`    // {split} stands for the name of the split
	Format  string   `json:"format"`  // by default, recognised by content
	Columns []string `json:"columns"` // for pasted columns
}

// Open implements plugin.Opener.
func Open(config plugin.Config) (plugin.System, error) {
	system := &system{}
	return system, config.Decode(&system.Options)
}

type system struct {
	Options
	reader *format.Reader
	split  string
	next   int // the index of the sentence that reader gives next
}

func (*system) Describe() plugin.Description { return plugin.Description{Name: "replay"} }

func (s *system) Label(_ context.Context, request plugin.Request) (plugin.Reply, error) {
	if err := s.seek(request.Split, request.First); err != nil {
		return plugin.Reply{}, plugin.Fatal(err)
	}
	sentences, err := s.reader.ReadBatch(request.Count)
	if err != nil {
		return plugin.Reply{}, plugin.Fatal(err)
	}
	s.next += len(sentences)
	return plugin.Reply{Sentences: sentences, End: len(sentences) < request.Count}, nil
}

// seek moves to a sentence, or to the end if there are too few. It reopens the file to go back.
func (s *system) seek(split string, index int) (err error) {
	if s.reader == nil || split != s.split || index < s.next {
		if s.reader != nil {
			_ = s.reader.Close() // it was only read
		}
		s.split, s.next = split, 0
		if s.reader, err = format.Open(strings.ReplaceAll(s.Path, "{split}", split), format.Options{Format: s.Format, Columns: s.Columns}); err != nil {
			return err
		}
	}
	const stride = 256
	for s.next < index {
		skipped, err := s.reader.ReadBatch(min(index-s.next, stride))
		if len(skipped) == 0 {
			return err
		}
		s.next += len(skipped)
	}
	return nil
}
