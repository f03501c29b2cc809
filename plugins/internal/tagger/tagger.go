// Package tagger is the method of model1 and model2 (section 4.1): it cuts the
// sentence into a sequence of nodes for each predicate, and tags them B, I or O.
package tagger

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/plugins/internal/labeler"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// reach is the most tokens on each side of a predicate that are tagged, which
// keeps time linear in a sentence with very many predicates.
const reach = 32

// Open returns a tagger over the full parse, or over chunks and clauses.
func Open(config plugin.Config, kind modelfile.Kind, full bool) (plugin.System, error) {
	design := labeler.Design{Kind: kind, Needs: srl.Chunks | srl.Clauses, NewMethod: func(options labeler.Options) labeler.Method {
		t := &tagger{full: full, beam: viterbiBeam}
		if options.Decoder == labeler.Greedy {
			t.beam = 1
		}
		return t
	}}
	if full {
		design.Needs, design.Uses = srl.Trees, design.Needs
	}
	return design.Open(config, labeler.Viterbi, labeler.Greedy)
}

type tagger struct {
	full bool
	beam int

	*labeler.Target
	parse   *syntax.Parse
	tokens  []syntax.Token
	sites   []labeler.Site
	trails  []trail
	path    syntax.Path
	steps   []step
	history []feature.Key
}

func (t *tagger) Propose(target *labeler.Target) []labeler.Site {
	t.Target = target
	if t.full {
		t.parse = t.Full()
	} else {
		t.parse = t.Partial()
	}
	word := &t.parse.Words[t.Predicate.Token]
	t.tokens = t.parse.Tokenize(t.tokens[:0], word.Start, reach)
	if !t.full {
		t.splitVerbGroup()
	}
	t.isolatePartner()
	t.sites, t.trails = t.sites[:0], t.trails[:0]
	left := 0
	for _, token := range t.tokens {
		t.sites, t.trails = append(t.sites, t.Site(token.Node, word)), append(t.trails, trail{})
		if token.Segment < 0 {
			left++
		}
	}
	t.follow(left-1, -1)
	t.follow(left, 1)
	for i := range t.sites {
		if t.full {
			t.sites[i].Route(&t.path)
		} else {
			t.routeChunk(i)
		}
	}
	return t.sites
}

// splitVerbGroup opens up the verb group before a noun or adjective, which can
// take its negation, modal or light verb as arguments.
func (t *tagger) splitVerbGroup() {
	const nearby = 4
	if t.Predicate.Voice != syntax.Nonverbal {
		return
	}
	for i := len(t.tokens) - 1; i >= 0; i-- {
		if group := t.tokens[i]; group.Segment == -1 && group.Is(syntax.VerbPhrase) && group.Len() <= nearby {
			t.split(i)
			return
		}
	}
}

// isolatePartner makes a token of the noun that a light verb would take as its argument.
func (t *tagger) isolatePartner() {
	const most = 6
	for range most {
		i := slices.IndexFunc(t.tokens, func(token syntax.Token) bool { return token.Has(t.Partner) })
		if i < 0 || t.tokens[i].Len() == 1 || !t.tokens[i].Is(syntax.NounPhrase) || t.tokens[i].Head != t.Partner {
			return
		}
		t.split(i)
	}
}

// split replaces a token with its children.
func (t *tagger) split(i int) {
	whole := t.tokens[i]
	t.tokens[i].Node = whole.Last
	for child := whole.Last.Prev; child != nil; child = child.Prev {
		t.tokens = slices.Insert(t.tokens, i, syntax.Token{Node: child, Segment: whole.Segment})
	}
}

// routeChunk completes a site of the partial parse, where a preposition and its object are two chunks.
func (t *tagger) routeChunk(i int) {
	s, trail := &t.sites[i], &t.trails[i]
	s.Path, s.Outline, s.Link = trail.path, trail.outline, trail.verb
	switch {
	case s.Next != nil && s.Next.FollowsPreposition():
		s.Content = s.Next.Content
	case s.FollowsPreposition():
		s.Shape, s.Marker = s.Shape.With(s.Prev.Type), t.Words[s.Prev.Head]
	}
}

// Gold ignores an argument that starts or ends inside a token.
func (t *tagger) Gold(dst []labeler.Class, arguments []srl.Argument) []labeler.Class {
	for i, site := range t.sites {
		for len(arguments) > 0 && arguments[0].End <= site.Start {
			arguments = arguments[1:]
		}
		var class labeler.Class
		if len(arguments) > 0 && arguments[0].Contains(site.Span) && t.aligned(arguments[0].Span) {
			class = labeler.Class{Role: arguments[0].Label.Role(), Inside: t.adjoins(i) && arguments[0].Start <= t.sites[i-1].Start}
		}
		dst = append(dst, class)
	}
	return dst
}

func (t *tagger) aligned(span srl.Span) bool {
	for _, site := range t.sites {
		if site.Overlaps(span) && !span.Contains(site.Span) {
			return false
		}
	}
	return true
}

// adjoins reports whether a token can continue the one before it: the predicate must not lie between.
func (t *tagger) adjoins(i int) bool { return i > 0 && t.sites[i-1].Side == t.sites[i].Side }
