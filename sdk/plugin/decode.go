package plugin

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rolecall-srl/rolecall/sdk/proto"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A decoder consumes the columns of a batch, which it does not trust.
type decoder struct {
	*proto.Batch
	words, tags, lemmas []string
	err                 error
	frames, arguments   uint32 // how many so far
	hasProbs            bool
	frameArena          srl.Arena[srl.Frame]
	argumentArena       srl.Arena[srl.Argument]
	phraseArena         srl.Arena[srl.Phrase]
}

// decode consumes a batch and returns its sentences, each of them checked.
func decode(batch *proto.Batch) ([]srl.Sentence, error) {
	if batch == nil {
		return nil, nil
	}
	if len(batch.Lengths) != len(batch.Indexes) || len(batch.Layers) != len(batch.Indexes) {
		return nil, errors.New("indexes, lengths and layers must each have one entry for each sentence")
	}
	if len(batch.Indexes) > maxSentences {
		return nil, fmt.Errorf("%d sentences is over the limit of %d in a message", len(batch.Indexes), maxSentences)
	}
	d := decoder{Batch: batch, hasProbs: len(batch.Probs) > 0}
	d.words, d.tags, d.lemmas = d.tokens(batch.Words), d.tokens(batch.Tags), d.tokens(batch.Lemmas)
	if d.err != nil {
		return nil, d.err
	}
	sentences := make([]srl.Sentence, len(batch.Indexes))
	for i := range sentences {
		s := &sentences[i]
		s.Index, s.Length = int(batch.Indexes[i]), int(batch.Lengths[i])
		if d.sentence(s, srl.Layers(batch.Layers[i])); d.err == nil {
			d.err = s.Check()
		}
		if d.err != nil {
			return nil, fmt.Errorf("sentence %d: %w", s.Index+1, d.err)
		}
	}
	if len(d.Ids)+len(d.Texts)+len(d.words)+len(d.tags)+len(d.lemmas)+len(d.Offsets)+
		len(d.Frames)+len(d.Probs)+len(d.Phrases)+len(d.FrameDetails)+len(d.ArgumentDetails) > 0 {
		return nil, errors.New("the batch's columns hold more than its lengths and layers account for")
	}
	return sentences, nil
}

func (d *decoder) tokens(column []byte) []string {
	tokens := strings.Split(string(column), tokenEnd)
	last := len(tokens) - 1
	if tokens[last] != "" || slices.ContainsFunc(tokens, func(token string) bool { return !utf8.ValidString(token) }) {
		d.err = errors.New("each word, tag and lemma must be UTF-8, followed by the byte 0xFF")
	}
	return tokens[:last]
}

// next removes n entries from a column. It returns nil if there are too few.
func next[T any](d *decoder, column *[]T, n int, name string) []T {
	if n < 0 || n > len(*column) {
		d.err = fmt.Errorf("the batch's %s column is too short", name)
		return nil
	}
	if n == 0 {
		return []T{}
	}
	taken := (*column)[:n:n]
	*column = (*column)[n:]
	return taken
}

// count reads how many items of at least width numbers follow in a column.
func (d *decoder) count(column *[]int32, width int, name string) int {
	count := next(d, column, 1, name)
	if count == nil || count[0] < 0 || int(count[0]) > len(*column)/width {
		d.err = fmt.Errorf("the batch's %s column is too short", name)
		return 0
	}
	return int(count[0])
}

func (d *decoder) name(id int32) string {
	if id < 0 || int(id) >= len(d.Names) {
		d.err = fmt.Errorf("name %d is not in the batch's table of %d", id, len(d.Names))
		return ""
	}
	return d.Names[id]
}

func (d *decoder) sentence(s *srl.Sentence, layers srl.Layers) {
	if layers&^(srl.Targets|srl.Roles) != 0 {
		d.text(s, layers)
		d.syntax(s, layers)
	}
	if layers.Has(srl.Targets) {
		s.Frames, s.TargetsOnly = d.frameArena.Make(d.count(&d.Frames, 4, "frames")), !layers.Has(srl.Roles)
		for i := 0; i < len(s.Frames) && d.err == nil; i++ {
			d.frame(&s.Frames[i])
		}
	}
}

func (d *decoder) text(s *srl.Sentence, layers srl.Layers) {
	if layers.Has(srl.ID) {
		for _, id := range next(d, &d.Ids, 1, "ids") {
			if s.ID = json.RawMessage(id); !json.Valid(s.ID) {
				d.err = errors.New("its id is not a JSON value")
			}
		}
	}
	if layers.Has(srl.Text) {
		if text, origin := next(d, &d.Texts, 1, "texts"), next(d, &d.Origins, 1, "origins"); d.err == nil {
			s.Text, s.Origin = text[0], int(origin[0])
		}
	}
	if layers.Has(srl.Words) {
		s.Words = next(d, &d.words, s.Length, "words")
	}
	if layers.Has(srl.Offsets) {
		numbers := next(d, &d.Offsets, 2*s.Length, "offsets")
		s.Offsets = make([]srl.Span, len(numbers)/2)
		for i := range s.Offsets {
			s.Offsets[i] = span(numbers[2*i:])
		}
	}
}

func (d *decoder) syntax(s *srl.Sentence, layers srl.Layers) {
	if layers.Has(srl.Tags) {
		s.Tags = next(d, &d.tags, s.Length, "tags")
	}
	if layers.Has(srl.Lemmas) {
		s.Lemmas = next(d, &d.lemmas, s.Length, "lemmas")
	}
	for i, phrases := range phraseLayers(s) {
		if layers.Has(srl.Chunks << i) {
			*phrases = d.phraseArena.Make(d.count(&d.Phrases, 3, "phrases"))
			numbers := next(d, &d.Phrases, 3*len(*phrases), "phrases")
			for j := range *phrases {
				(*phrases)[j] = srl.Phrase{Type: d.name(numbers[3*j]), Span: span(numbers[3*j+1:])}
			}
		}
	}
}

func (d *decoder) frame(f *srl.Frame) {
	head := next(d, &d.Frames, 3, "frames")
	if head == nil {
		return
	}
	f.Predicate, f.Lemma, f.Sense = int(head[0]), d.name(head[1]), d.name(head[2])
	f.Quote, _ = nextDetail(&d.FrameDetails, &d.frames)
	f.Arguments = d.argumentArena.Make(d.count(&d.Frames, 3, "frames"))
	numbers := next(d, &d.Frames, 3*len(f.Arguments), "frames")
	for i := range f.Arguments {
		a := &f.Arguments[i]
		a.Label, a.Span = srl.Label(d.name(numbers[3*i])), span(numbers[3*i+1:])
		if d.hasProbs {
			if prob := next(d, &d.Probs, 1, "probs"); prob != nil && prob[0] != noProb {
				a.Prob = &prob[0]
			}
		}
		if len(d.ArgumentDetails) > 0 {
			a.Quote, a.Scores = nextDetail(&d.ArgumentDetails, &d.arguments)
		}
	}
}

// nextDetail returns the detail of the item at position, if it has one, and moves position on.
func nextDetail(details *[]*proto.Detail, position *uint32) (quote *srl.Quote, scores map[srl.Label]float64) {
	*position++
	if len(*details) == 0 || (*details)[0].Position != *position-1 {
		return nil, nil
	}
	d := (*details)[0]
	*details = (*details)[1:]
	if d.Text != "" || d.CharEnd > d.CharStart {
		quote = &srl.Quote{Text: d.Text, Chars: srl.Span{Start: int(d.CharStart), End: int(d.CharEnd)}}
	}
	if len(d.Scores) > 0 {
		scores = make(map[srl.Label]float64, len(d.Scores))
		for label, score := range d.Scores {
			scores[srl.Label(label)] = score
		}
	}
	return quote, scores
}

func span(numbers []int32) srl.Span { return srl.Span{Start: int(numbers[0]), End: int(numbers[1])} }
