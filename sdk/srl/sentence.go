// Package srl is the data model of semantic role labeling: sentences, their
// syntax, and the frames that say who did what to whom.
package srl

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Span is the half-open range [Start, End), counted from 0.
type Span struct{ Start, End int }

// Len is the number of positions in s.
func (s Span) Len() int { return s.End - s.Start }

// Has reports whether position i lies in s.
func (s Span) Has(i int) bool { return s.Start <= i && i < s.End }

// Contains reports whether t lies inside s. A span contains itself.
func (s Span) Contains(t Span) bool { return s.Start <= t.Start && t.End <= s.End }

// Overlaps reports whether s and t share a position.
func (s Span) Overlaps(t Span) bool { return s.Start < t.End && t.Start < s.End }

// Crosses reports whether s and t overlap while neither contains the other.
func (s Span) Crosses(t Span) bool { return s.Overlaps(t) && !s.Contains(t) && !t.Contains(s) }

// Compare orders spans by start, and the longer first: the order of a tree walk.
func (s Span) Compare(t Span) int {
	if s.Start != t.Start {
		return s.Start - t.Start
	}
	return t.End - s.End
}

// A Phrase is a typed span of tokens: a chunk, clause, entity or tree node.
type Phrase struct {
	Type string
	Span
}

// A Tree lists the phrases of a constituency parse, each before its
// descendants. Part-of-speech nodes are not among them.
type Tree []Phrase

// A Sentence holds whichever layers are known. A nil slice is a layer that is
// absent; an empty one is a layer with nothing in it.
type Sentence struct {
	Index  int             // position in its file or split, from 0
	ID     json.RawMessage // the user's own identifier, passed through
	Length int             // tokens, known even where the words are not

	Text    string // the untokenized text
	Origin  int    // characters before Text in the document that it was cut from
	Offsets []Span // each token's place in Text, in Unicode code points

	Words, Tags, Lemmas       []string
	Chunks, Clauses, Entities []Phrase
	Tree                      Tree

	Frames      []Frame
	TargetsOnly bool // Frames name the predicates and say nothing of their arguments
}

// Annotated reports whether the sentence's frames, arguments included, are known.
func (s *Sentence) Annotated() bool { return s.Frames != nil && !s.TargetsOnly }

// Frame returns the frame of the predicate at a token, or nil.
func (s *Sentence) Frame(predicate int) *Frame { return FrameAt(s.Frames, predicate) }

// FrameAt is [Sentence.Frame] for any list of frames.
func FrameAt(frames []Frame, predicate int) *Frame {
	for i := range frames {
		if frames[i].Predicate == predicate {
			return &frames[i]
		}
	}
	return nil
}

// Characters returns the text that character offsets refer to, and each token's
// place in it: Text where its offsets are known, else the words joined by spaces.
func (s *Sentence) Characters() (string, []Span) {
	if s.Offsets != nil || s.Words == nil {
		return s.Text, s.Offsets
	}
	offsets := make([]Span, len(s.Words))
	at := 0
	for i, word := range s.Words {
		offsets[i] = Span{at, at + utf8.RuneCountInString(word)}
		at = offsets[i].End + 1
	}
	return strings.Join(s.Words, " "), offsets
}

// Concatenate joins the words and frames of sentences into one.
func Concatenate(sentences []Sentence) Sentence {
	whole := Sentence{Words: []string{}, Frames: []Frame{}}
	for i := range sentences {
		for _, frame := range sentences[i].Frames {
			frame.Predicate, frame.Arguments = frame.Predicate+whole.Length, slices.Clone(frame.Arguments)
			for j := range frame.Arguments {
				frame.Arguments[j].Start += whole.Length
				frame.Arguments[j].End += whole.Length
			}
			whole.Frames = append(whole.Frames, frame)
		}
		whole.Words, whole.Length = append(whole.Words, sentences[i].Words...), whole.Length+sentences[i].Length
	}
	if len(whole.Words) < whole.Length {
		whole.Words = nil
	}
	return whole
}

// A Frame is one predicate with its arguments.
type Frame struct {
	Predicate int    // the predicate's token
	Lemma     string // "rise"
	Sense     string // "01", or a whole role set such as "rise.01"
	Quote     *Quote // locates the predicate in place of Predicate
	Arguments []Argument
}

// An Argument is a labelled span of tokens. A discontinuous argument is
// several of them, the later ones labelled C-X.
type Argument struct {
	Label Label
	Span
	Prob    *float64          // the probability that it is right, if known
	Scores  map[Label]float64 // raw activations, from a system that has no probabilities
	Quote   *Quote            // locates the argument in place of Span
	Systems []string          // in an ensemble's output, the members that proposed it
}

// A Quote locates something for a system that does not count tokens: by
// characters, or where Chars is empty, by its text alone.
type Quote struct {
	Text  string
	Chars Span
}
