package labeler

import (
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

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
		f.Add(25, slot.With(p.Lemma))
	}
	if t.Partner >= 0 {
		around := feature.Key(s.Side).Bool(s.Has(t.Partner)).Bool(s.Len() == 1 && s.Has(t.Partner)).Bool(t.Partner > p.Token)
		f.Add(26, around.With(p.Lemma))
		f.Add(27, around.With(t.lemmas[t.Partner]))
		f.Add(28, around.With(t.lemmas[t.Partner]).With(p.Lemma))
		f.Add(29, around.With(p.Form).With(s.Shape).With(t.Tag(t.Partner+1)))
	}
	f.Add(30, slot.With(s.Outline).With(neighbour(s.Parent.Parent)).With(neighbour(s.Parent.Prev)))
	if first := t.Words[s.Start]; first == t.particle || t.lexicon.Particles.Find(p.Lemma.With(first)) >= 0 {
		f.Add(31, s.Type.Bool(first == t.particle).Bool(s.Len() == 1))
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
