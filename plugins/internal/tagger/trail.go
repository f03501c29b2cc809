package tagger

import (
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
)

// A trail describes the tokens between the predicate and one token.
type trail struct {
	length int
	// path is the partial parsing path of Carreras et al. (2004): the type of
	// each token passed, and each clause boundary. Outline keeps only what
	// decides whose argument a token is, such as verbs and bare noun phrases.
	path, outline feature.Key
	start         [3]feature.Key // the path's first 2, 3 and 4 steps from the predicate
	nouns, verbs  int
	verb          int // the last verb passed outside the predicate's own group, or -1
}

// follow fills in the trails on one side of the predicate, from its neighbour outward.
func (t *tagger) follow(from, side int) {
	const longestPath, longestOutline = 6, 5
	const boundary, tooLong feature.Key = 1, 2
	now, segment, marks := trail{verb: -1}, side, 0
	var last feature.Key
	mark := func(key feature.Key) {
		if key != last {
			now.outline, last, marks = now.outline.With(key), key, marks+1
		}
		if marks > longestOutline {
			now.outline = tooLong
		}
	}
	for i := from; i >= 0 && i < len(t.sites); i += side {
		s := &t.sites[i]
		if t.tokens[i].Segment != segment {
			segment, now.path = t.tokens[i].Segment, now.path.With(boundary)
			mark(boundary)
		}
		if now.length > longestPath {
			now.path = tooLong
		}
		t.trails[i] = now
		now.path = now.path.With(s.Shape)
		now.length++
		for n := range now.start {
			if now.length <= n+2 {
				now.start[n] = now.path
			}
		}
		switch inGroup := s.IsWord() && s.Parent == s.Word.Parent; {
		case inGroup && side < 0:
		case s.Is(syntax.NounPhrase) && !s.FollowsPreposition():
			now.nouns++
			mark(s.Shape.Int(now.nouns))
		case s.Is(syntax.VerbPhrase | syntax.Verb):
			now.verbs++
			if now.verb < 0 {
				now.verb = s.End - 1
			}
			mark(s.Type)
		case s.Is(syntax.PrepPhrase | syntax.Clause | syntax.Conjunction | syntax.Comma), s.Name == "SBAR", s.Name == "ADJP":
			mark(s.Type)
		}
	}
}
