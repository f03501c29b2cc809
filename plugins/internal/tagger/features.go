package tagger

import (
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/plugins/internal/labeler"
)

var (
	focusGroup   = feature.Of("token")
	contentGroup = feature.Of("inside the token")
	windowGroup  = feature.Of("window")
	pathGroup    = feature.Of("token and predicate")
)

// Features appends those of section 4.1.1.
func (t *tagger) Features(dst []feature.Key, i int) []feature.Key {
	s := &t.sites[i]
	dst = t.focusFeatures(dst, s)
	dst = t.contentFeatures(dst, s)
	dst = t.windowFeatures(dst, i)
	dst = t.PredicateFeatures(dst, t.Predicate, t.parse)
	dst = t.PartialFeatures(dst, t.Predicate.Token, s.Span)
	return t.pathFeatures(dst, i)
}

func (t *tagger) focusFeatures(dst []feature.Key, s *labeler.Site) []feature.Key {
	f := syntax.Features{Keys: dst, Group: focusGroup}
	f.Add(0, s.Shape)
	for n, token := range [...]int{s.Head, s.Content, s.Start, s.End - 1, s.Start - 1, s.End} {
		f.Add(1+n, t.Word(token))
		f.Add(7+n, t.Tag(token))
	}
	f.Add(13, t.Suffix(s.Content, 3))
	f.Add(14, s.Governor().With(s.Type))
	if t.Count(s.Span).Cues > 0 {
		f.Add(15, s.Type.Int(feature.Bucket(s.Len()/3)))
	}
	return f.Keys
}

// contentFeatures appends the words, tags and children at the start of a token.
func (t *tagger) contentFeatures(dst []feature.Key, s *labeler.Site) []feature.Key {
	const most = 5
	if s.Len() == 1 {
		return dst
	}
	f := syntax.Features{Keys: dst, Group: contentGroup}
	var buffer [most]feature.Key
	tags := buffer[:0]
	for token := s.Start; token < min(s.End, s.Start+most); token++ {
		tags = append(tags, t.Tag(token))
		if t.Tags[token].Is(syntax.Noun | syntax.Adjective | syntax.Adverb) {
			f.Add(0, t.Words[token])
		}
	}
	grams(&f, 1, tags, most)
	if s.First.IsWord() && s.Last.IsWord() {
		return f.Keys // its children are its tags
	}
	children := buffer[:0]
	for child := s.First; child != nil && len(children) < most; child = child.Next {
		children = append(children, child.Type)
	}
	grams(&f, 3, children, most)
	return f.Keys
}

// grams appends a sequence if it is shorter than limit, and its 2, 3 and 4-grams.
func grams(f *syntax.Features, template int, sequence []feature.Key, limit int) {
	if len(sequence) < limit {
		f.Add(template, syntax.Join(sequence))
	}
	for from, gram := range sequence {
		for _, next := range sequence[from+1 : min(len(sequence), from+4)] {
			gram = gram.With(next)
			f.Add(template+1, gram)
		}
	}
}

func (t *tagger) windowFeatures(dst []feature.Key, i int) []feature.Key {
	f := syntax.Features{Keys: dst, Group: windowGroup}
	var shapes [5]feature.Key
	for at := range shapes {
		j := i + at - 2
		if j < 0 || j >= len(t.sites) || t.tokens[j].Segment != t.tokens[i].Segment {
			continue
		}
		s := &t.sites[j]
		if shapes[at] = s.Shape; j != i {
			f.Add(at, s.Shape.With(t.Tag(s.Head)))
			f.Add(5+at, t.Words[s.Head])
		}
	}
	side := t.sites[i].Side
	for at := range 3 {
		f.Add(10+at, syntax.Join(shapes[at:at+3]).Int(side))
	}
	if t.adjoins(i) {
		s, before := &t.sites[i], &t.sites[i-1]
		f.Add(13, t.Lemma(before.Content).With(s.Shape).With(s.Marker))
		f.Add(14, t.Tag(before.Content).With(s.Shape).With(s.Marker).Int(side))
	}
	return f.Keys
}

func (t *tagger) pathFeatures(dst []feature.Key, i int) []feature.Key {
	f := syntax.Features{Keys: dst, Group: pathGroup}
	s, trail := &t.sites[i], &t.trails[i]
	slot := s.Shape.Int(s.Side).With(t.Predicate.Form)
	f.Add(0, slot.Int(feature.Bucket(t.tokens[i].Segment)).Int(min(trail.nouns, 3)).Int(min(trail.verbs, 2)))
	f.Add(1, slot.Int(feature.Bucket(trail.length)))
	for n, start := range trail.start {
		if trail.length >= n+2 {
			f.Add(2, start.With(slot))
		}
	}
	end := slot
	for n := 1; n <= min(trail.length, 4); n++ {
		if end = end.With(t.sites[i-n*s.Side].Shape); n > 1 {
			f.Add(3, end)
		}
	}
	group := s.Word.Parent
	clause := group
	if !t.full && group.Parent != nil {
		clause = group.Parent
	}
	f.Add(4, slot.With(group.Type).Bool(group.Len() > 1).Bool(clause.Start == group.Start).Bool(clause.End == group.End))
	f.Add(5, slot.With(t.Words[group.Start]).With(t.Word(group.Start-1)))
	if !t.full {
		return f.Keys
	}
	f.Add(6, slot.With(trail.path))
	f.Add(7, slot.With(trail.outline))
	t.path.Find(s.Node, s.Word)
	down := t.path.Down
	fromPredicate, fromToken := slot, slot.With(t.path.Ancestor.Type)
	for n := range min(len(down), 5) {
		fromPredicate, fromToken = fromPredicate.With(down[n].Type), fromToken.With(down[len(down)-1-n].Type)
		if n >= 2 {
			f.Add(8, fromPredicate)
		}
		if n < 3 {
			f.Add(9, fromToken)
		}
	}
	return f.Keys
}
