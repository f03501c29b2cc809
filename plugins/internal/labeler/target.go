package labeler

import (
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Target is a predicate to label, in its sentence.
type Target struct {
	*syntax.View
	Predicate *syntax.Predicate

	lexicon   *lexicon
	lemmas    []feature.Key // of each token that is a target, else zero
	particle  feature.Key   // "up", if the lemma is "give_up"
	traits    []uint32      // of its role set, if that is known
	forbidden uint8         // a bit for each core role that it does not take
}

func (t *Target) reset(s *srl.Sentence) {
	t.Reset(s)
	t.lemmas = slices.Grow(t.lemmas[:0], s.Length)[:s.Length]
	clear(t.lemmas)
	for i := range s.Frames {
		token := s.Frames[i].Predicate
		t.lemmas[token] = t.View.Predicate(token).Lemma
	}
}

func (t *Target) aim(frame *srl.Frame) {
	t.Predicate = t.View.Predicate(frame.Predicate)
	_, particle, _ := strings.Cut(frame.Lemma, "_")
	t.particle = syntax.WordKey(particle)
	t.traits, t.forbidden = t.lexicon.Rolesets.find(t.Predicate.Lemma)
}

// Lemma returns that of a token. A target's is used where there is one, since
// a corpus may have no others.
func (t *Target) Lemma(token int) feature.Key {
	if t.lemmas[token] != 0 {
		return t.lemmas[token]
	}
	return t.Lemmas[token]
}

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

var (
	sketchGroup      = feature.Of("sketch")
	conjunctionGroup = feature.Of("conjunction")
	rolesetGroup     = feature.Of("role set")
)

func neighbour(n *syntax.Node) feature.Key {
	if n == nil {
		return 0
	}
	return n.Type
}

func (t *Target) sketch(dst []feature.Key, s *Site) []feature.Key {
	f, p := syntax.Features{Keys: dst, Group: sketchGroup}, t.Predicate
	slot := s.Shape.Int(s.Side).With(p.Form)
	gap, _ := syntax.Between(p.Token, s.Span)
	between := t.Count(gap)
	f.Add(0, slot.With(s.Path))
	f.Add(1, slot.With(s.Outline))
	f.Add(2, slot.Int(feature.Bucket(gap.Len())).Int(min(between.Verbs, 2)))
	f.Add(3, slot.With(neighbour(s.Prev)).With(neighbour(s.Next)))
	f.Add(4, slot.With(t.Words[s.Head]))
	f.Add(5, p.Lemma.With(p.Form).Int(s.Side).With(t.Tag(p.Token+1)))
	f.Add(6, s.Outline.Int(s.Side).With(p.Tag.Type).With(t.Tag(p.Token-1)))
	if s.Link >= 0 {
		f.Add(7, slot.With(t.Lemma(s.Link)))
	}
	if t.lemmas[s.Head] != 0 {
		f.Add(8, t.lemmas[s.Head].With(p.Form).With(s.Outline))
	}
	return f.Keys
}

// conjunctions appends the products of features that a tree would find for
// itself and a linear model cannot, and what the lexicon knows.
func (t *Target) conjunctions(dst []feature.Key, s *Site) []feature.Key {
	f, p := syntax.Features{Keys: dst, Group: conjunctionGroup}, t.Predicate
	place := p.Form.Int(s.Side)
	slot, marked := place.With(s.Shape), place.With(s.Type).With(s.Marker)
	content, contentTag := t.Lemma(s.Content), t.Tag(s.Content)
	frame := syntax.Frame(s.Word, s.Node).With(place)
	f.Add(0, slot)
	f.Add(1, frame)
	f.Add(2, frame.With(p.Lemma))
	f.Add(3, slot.With(p.Lemma))
	f.Add(4, slot.With(p.Lemma).With(s.Outline))
	f.Add(5, p.Lemma.With(content))
	f.Add(6, slot.With(content))
	f.Add(7, marked.With(contentTag))
	f.Add(8, place.With(p.Lemma).With(contentTag))
	f.Add(9, place.With(s.Outline).With(t.Words[s.Head]))
	f.Add(10, slot.With(t.Word(s.Start-1)))
	f.Add(11, slot.With(t.Word(s.End)))
	f.Add(12, slot.With(t.Word(p.Token-1)))
	f.Add(13, slot.With(t.Word(p.Token+1)))
	f.Add(14, slot.With(p.Tag.Type).Int(int(p.Voice)).With(s.Outline))
	f.Add(15, slot.With(t.Suffix(p.Token, 3)))
	f.Add(16, marked.Bool(t.Count(srl.Span{Start: s.Content, End: s.Content + 1}).Cues > 0))
	f.Add(17, slot.Bool(t.lexicon.Frequent.Find(p.Lemma) >= 0))
	if s.Marker != 0 {
		f.Add(18, s.Marker.With(p.Lemma))
		f.Add(19, s.Marker.With(content))
		f.Add(20, marked.With(s.Outline))
		f.Add(21, s.Marker.With(t.Word(s.Start+1)))
	}
	if s.Link >= 0 {
		f.Add(22, slot.With(s.Outline).With(t.Lemma(s.Link)))
		f.Add(23, slot.With(p.Lemma).With(t.Lemma(s.Link)))
	}
	if t.lemmas[s.Content] != 0 {
		f.Add(24, slot.With(contentTag))
	}
	if first := t.Words[s.Start]; first == t.particle || t.lexicon.Particles.Find(p.Lemma.With(first)) >= 0 {
		f.Add(25, s.Type.Bool(first == t.particle).Bool(s.Len() == 1))
	}
	f.Group = rolesetGroup
	for i, trait := range t.traits {
		f.Add(i, marked.Int(int(trait)))
	}
	if t.traits != nil {
		f.Add(traitCount, frame.Int(int(t.traits[0])))
		f.Add(traitCount+1, place.With(content).Int(int(t.traits[1])))
	}
	return f.Keys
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
