package gather

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/rolecall-srl/rolecall/host/align"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Corpus reads a split's sentences with their gold frames.
type Corpus struct {
	Path       string
	text, gold *format.Reader // gold is nil where the text has it, or there is none
	goldPath   string
}

// OpenCorpus opens a split's files. It returns nil if the split has none.
func OpenCorpus(split project.Split) (*Corpus, error) {
	c := &Corpus{Path: split.Corpus, goldPath: split.Gold}
	if c.Path == "" {
		c.Path, c.goldPath = split.Gold, ""
	}
	if c.Path == "" {
		return nil, nil
	}
	var err error
	if c.text, err = format.Open(c.Path, format.Options{Format: split.Format, Columns: split.Columns, Trees: split.Trees}); err != nil {
		return nil, err
	}
	if c.goldPath != "" {
		if c.gold, err = format.Open(c.goldPath, format.Options{}); err != nil {
			return nil, errors.Join(err, c.Close())
		}
	}
	return c, nil
}

// Close closes the files.
func (c *Corpus) Close() error {
	if c.gold != nil {
		defer c.gold.Close()
	}
	return c.text.Close()
}

// Read returns the next sentence, or io.EOF.
func (c *Corpus) Read() (srl.Sentence, error) {
	s, err := c.text.Read()
	if c.gold != nil {
		var gold srl.Sentence
		switch gold, err = ReadBeside(&s, err, c.text, c.gold, c.Path, c.goldPath); {
		case err != nil:
		case gold.Frames != nil:
			s.Take(&gold, srl.Roles)
		default:
			s.Take(&s, srl.Targets)
		}
	} else if err == nil {
		s.Frames, _, err = align.Onto(&s, &s) // places any quotes
	}
	return s, err
}

// ReadBeside reads the sentence of other that goes with reference, which from
// gave with referenceErr, and puts its frames on the reference's tokens.
func ReadBeside(reference *srl.Sentence, referenceErr error, from, other Reader, referencePath, otherPath string) (srl.Sentence, error) {
	if referenceErr != nil && !errors.Is(referenceErr, io.EOF) {
		return srl.Sentence{}, referenceErr
	}
	s, err := other.Read()
	switch {
	case referenceErr != nil && err == nil:
		return s, countError(referencePath, otherPath, s.Index, remaining(other))
	case referenceErr == nil && errors.Is(err, io.EOF):
		return s, countError(otherPath, referencePath, reference.Index, remaining(from))
	case err != nil || s.Frames == nil:
		return s, err
	}
	if s.Frames, _, err = align.Onto(reference, &s); err != nil {
		return s, mismatchError(otherPath, referencePath, s.Index, err)
	}
	return s, nil
}

// remaining counts the sentence just read and all after it.
func remaining(r Reader) int {
	for count := 1; ; count++ {
		if _, err := r.Read(); err != nil {
			return count
		}
	}
}

// countError says that one source of sentences ended before another, which has more, if that is known.
func countError(shorter, longer string, count, more int) error {
	rest := "goes on"
	if more > 0 {
		rest = fmt.Sprint("has ", count+more)
	}
	return fmt.Errorf("%s ends after %d sentences, but %s %s; check that it is not cut short, and that both cover the same split", shorter, count, longer, rest)
}

// mismatchError says that two sources differ at a sentence.
func mismatchError(source, reference string, index int, err error) error {
	return fmt.Errorf("%s does not line up with %s at sentence %d: %w", source, reference, index+1, err)
}

// CountGold counts a split's sentences that have gold arguments, but no further than enough.
func CountGold(split project.Split, enough int) (count int, err error) {
	if info, err := os.Stat(split.GoldPath()); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return enough, nil // it can be read only once
	}
	corpus, err := OpenCorpus(split)
	if corpus == nil {
		return 0, err
	}
	defer corpus.Close()
	for count < enough {
		s, err := corpus.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return 0, err
		}
		if slices.ContainsFunc(s.Frames, hasArguments) {
			count++
		}
	}
	return count, nil
}

func hasArguments(f srl.Frame) bool {
	return slices.ContainsFunc(f.Arguments, func(a srl.Argument) bool { return a.Label != srl.Verb })
}

// Limits on a batch, which keep the memory of long sentences down.
const (
	BatchSize  = 256
	batchBytes = 400 << 10
)

// Size is roughly how many bytes a sentence takes in a message.
func Size(s *srl.Sentence) int {
	const perToken = 40 // tags, phrases and frames
	size := len(s.Text) + len(s.ID) + perToken*s.Length
	for _, word := range s.Words {
		size += 2 * len(word)
	}
	return size
}

// ReadBatch returns the next sentences, or none at the end.
func (c *Corpus) ReadBatch() ([]srl.Sentence, error) {
	batch := make([]srl.Sentence, 0, BatchSize)
	for bytes := 0; len(batch) < BatchSize && bytes < batchBytes; {
		s, err := c.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		batch, bytes = append(batch, s), bytes+Size(&s)
	}
	return batch, nil
}

// Batches cuts sentences into batches within the same limits.
func Batches(sentences []srl.Sentence) iter.Seq[[]srl.Sentence] {
	return func(yield func([]srl.Sentence) bool) {
		for len(sentences) > 0 {
			count := 0
			for bytes := 0; count < min(len(sentences), BatchSize) && bytes < batchBytes; count++ {
				bytes += Size(&sentences[count])
			}
			if !yield(sentences[:count]) {
				return
			}
			sentences = sentences[count:]
		}
	}
}
