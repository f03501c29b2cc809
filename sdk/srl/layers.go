package srl

import "strings"

// Layers is a set of the things that a sentence can hold. The values are part
// of the plugin protocol.
type Layers uint32

// The layers.
const (
	Words Layers = 1 << iota
	Tags
	Lemmas
	Chunks
	Clauses
	Trees
	Entities
	Targets // which tokens are predicates
	Roles   // the predicates' arguments
	Text
	Offsets
	ID

	Syntax    = Tags | Lemmas | Chunks | Clauses | Trees | Entities
	AllLayers = ID<<1 - 1
)

var layerNames = []string{
	"words", "tags", "lemmas", "chunks", "clauses", "trees", "entities",
	"targets", "roles", "text", "offsets", "id",
}

// Has reports whether l includes all of other.
func (l Layers) Has(other Layers) bool { return l&other == other }

// Names lists the layers in l.
func (l Layers) Names() []string {
	var names []string
	for i, name := range layerNames {
		if l.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

func (l Layers) String() string { return strings.Join(l.Names(), ", ") }

// Layers returns the layers that s holds.
func (s *Sentence) Layers() Layers {
	var layers Layers
	for i, present := range [...]bool{
		s.Words != nil, s.Tags != nil, s.Lemmas != nil, s.Chunks != nil, s.Clauses != nil, s.Tree != nil,
		s.Entities != nil, s.Frames != nil, s.Annotated(), s.Text != "", s.Offsets != nil, s.ID != nil,
	} {
		if present {
			layers |= 1 << i
		}
	}
	return layers
}

// Only returns a sentence with the same index and length and just the given layers.
func (s *Sentence) Only(layers Layers) Sentence {
	kept := Sentence{Index: s.Index, Length: s.Length}
	kept.Take(s, layers)
	return kept
}

// Take sets the given layers of s to those of from, sharing their memory.
// Targets without Roles takes the predicates and leaves their arguments behind.
func (s *Sentence) Take(from *Sentence, layers Layers) {
	take(layers.Has(Words), &s.Words, from.Words)
	take(layers.Has(Tags), &s.Tags, from.Tags)
	take(layers.Has(Lemmas), &s.Lemmas, from.Lemmas)
	take(layers.Has(Chunks), &s.Chunks, from.Chunks)
	take(layers.Has(Clauses), &s.Clauses, from.Clauses)
	take(layers.Has(Trees), &s.Tree, from.Tree)
	take(layers.Has(Entities), &s.Entities, from.Entities)
	take(layers.Has(Text), &s.Text, from.Text)
	take(layers.Has(Text), &s.Origin, from.Origin)
	take(layers.Has(Offsets), &s.Offsets, from.Offsets)
	take(layers.Has(ID), &s.ID, from.ID)
	switch {
	case layers.Has(Roles):
		s.Frames, s.TargetsOnly = from.Frames, from.TargetsOnly
	case layers.Has(Targets) && from.Frames != nil:
		targets := make([]Frame, len(from.Frames))
		for i, f := range from.Frames {
			// The sense is left behind too: it gives away which roles are possible.
			targets[i] = Frame{Predicate: f.Predicate, Lemma: f.Lemma}
		}
		s.Frames, s.TargetsOnly = targets, true
	}
}

func take[T any](wanted bool, to *T, from T) {
	if wanted {
		*to = from
	}
}
