package labeler

import (
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
)

// A Site is a node that could be an argument, or part of one.
type Site struct {
	*syntax.Node
	Word    *syntax.Node // the predicate, in the same parse
	Side    int          // -1 before the predicate, 1 after it
	Shape   feature.Key  // the node's type, refined by how it starts
	Marker  feature.Key  // the function word that introduces it, if any
	Content int          // its most telling token

	// The method says how it lies to the predicate, in detail and in outline,
	// and which token, if any, heads the phrase that joins the two.
	Path, Outline feature.Key
	Link          int
}

// Site describes a node, but for what the method must add.
func (t *Target) Site(n, word *syntax.Node) Site {
	s := Site{Node: n, Word: word, Side: 1, Shape: n.Type, Content: n.Content, Link: -1}
	if n.Start < word.Start {
		s.Side = -1
	}
	switch first := t.Tags[n.Start]; {
	case n.Is(syntax.PrepPhrase):
		s.Marker = t.Words[n.Head]
	case first.Is(syntax.Opener):
		s.Shape, s.Marker = n.Type.With(first.Type), t.Words[n.Start]
	case n.Is(syntax.Clause|syntax.VerbPhrase) && first.Is(syntax.Verb) && !n.IsWord():
		s.Shape = n.Type.With(first.Type)
	case n.Is(syntax.Punctuation | syntax.Conjunction), n.Name == "PRT":
		s.Marker = t.Words[n.Start]
	}
	return s
}

// Route fills in how a site of a full parse lies to the predicate, using path as scratch.
func (s *Site) Route(path *syntax.Path) {
	path.Find(s.Node, s.Word)
	s.Path, s.Outline = path.Keys()
	if len(path.Down) == 1 {
		return
	}
	// A noun phrase on the way down is a nearer subject than the site.
	for _, n := range path.Down[:len(path.Down)-1] {
		if n.Prev != nil && n.Prev.Is(syntax.NounPhrase) {
			s.Path, s.Outline = s.Path.With(n.Prev.Type), s.Outline.With(n.Prev.Type)
		}
	}
	if link := path.Down[len(path.Down)-1].Content; link != s.Word.Start {
		s.Link = link
	} else if path.Ancestor.Head != link && !s.Has(path.Ancestor.Head) {
		s.Link = path.Ancestor.Head
	}
}
