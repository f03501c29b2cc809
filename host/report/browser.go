package report

import (
	"slices"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Browser holds every output's spans, packed so that a large corpus opens quickly.
type Browser struct {
	Outputs   []string    `json:"outputs"` // gold, the ensemble, then the systems by rank
	Best      int         `json:"best"`    // the output that the ensemble is compared with
	Labels    []srl.Label `json:"labels"`
	Sentences []Sentence  `json:"sentences"`
}

// A Sentence is one with predicates.
type Sentence struct {
	Number     int         `json:"number"`
	Length     int         `json:"length"`
	Words      []string    `json:"words,omitempty"`
	Predicates []Predicate `json:"predicates"`
}

// A Predicate has the distinct arguments that any output gives it.
type Predicate struct {
	Token int    `json:"token"`
	Lemma string `json:"lemma"`
	// Each argument is its label's position in Labels, then the start and end of each piece.
	Arguments [][]int `json:"arguments"`
	// Frames lists each output's arguments by position. It is null where a system abstains.
	Frames [][]int `json:"frames"`
}

func (a *analyst) browser(best string) Browser {
	outputs := slices.Insert(a.outputs(), 0, output{name: "gold", frames: func(row int) []srl.Frame { return a.split.Rows[row].Gold }})
	b, spelling := Browser{Sentences: []Sentence{}}, host.SpellingOf(a.split.Rows)
	for i, output := range outputs {
		if b.Outputs = append(b.Outputs, output.name); output.name == best {
			b.Best = i
		}
	}
	for i := range a.split.Rows {
		row := &a.split.Rows[i]
		sentence := Sentence{Number: row.Sentence.Index + 1, Length: row.Sentence.Length, Words: row.Sentence.Words}
		for _, gold := range row.Gold {
			predicate := Predicate{Token: gold.Predicate, Lemma: gold.Lemma, Arguments: [][]int{}}
			for _, output := range outputs {
				predicate.Frames = append(predicate.Frames, b.pack(&predicate, srl.FrameAt(output.frames(i), gold.Predicate), spelling))
			}
			sentence.Predicates = append(sentence.Predicates, predicate)
		}
		if sentence.Predicates != nil {
			b.Sentences = append(b.Sentences, sentence)
		}
	}
	return b
}

func (b *Browser) pack(predicate *Predicate, frame *srl.Frame, spelling srl.Spelling) []int {
	if frame == nil {
		return nil
	}
	packed := []int{}
	for _, whole := range frame.Wholes(nil) {
		if whole.Role == srl.VerbRole {
			continue
		}
		argument := []int{intern(&b.Labels, spelling.Of(whole.Role), func(x, y srl.Label) bool { return x == y })}
		for _, piece := range whole.Pieces(nil) {
			argument = append(argument, piece.Start, piece.End)
		}
		packed = append(packed, intern(&predicate.Arguments, argument, slices.Equal))
	}
	return packed
}

// intern returns the position of an item in a list, adding it if need be.
func intern[T any](list *[]T, item T, equal func(T, T) bool) int {
	if at := slices.IndexFunc(*list, func(known T) bool { return equal(known, item) }); at >= 0 {
		return at
	}
	*list = append(*list, item)
	return len(*list) - 1
}
