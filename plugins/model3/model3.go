// Package model3 is Model 3 of the paper (section 4.2): it classifies the
// constituents of the full parse, and keeps the most confident that agree.
package model3

import (
	"cmp"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/plugins/internal/labeler"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Open returns a [plugin.Labeler] that is also a [plugin.Trainer].
func Open(config plugin.Config) (plugin.System, error) {
	return labeler.Design{
		Kind: modelfile.Kind{Name: "model3", Version: 1}, Needs: srl.Trees,
		NewMethod: func(labeler.Options) labeler.Method { return new(method) },
	}.Open(config, labeler.Greedy)
}

// These bound the candidates of one predicate, so that time is linear in any sentence.
const (
	reach       = 16 // siblings of the predicate's ancestors, on each side
	maxChildren = 6  // that are searched under one of those
	leftClauses = 3  // in which they are, counting the predicate's own
)

// minProbability is the least that an argument has. It is below one half
// because a site's probability is often split among several roles.
const minProbability = 0.27

type method struct {
	*labeler.Target
	tokens  []syntax.Token
	sites   []labeler.Site
	path    syntax.Path
	options []option
}

// Propose takes the siblings of the predicate and of its ancestors. A parser
// may attach an argument too low, so it also takes the phrases just under those
// that are in the predicate's own clause, or a little to its left.
func (m *method) Propose(target *labeler.Target) []labeler.Site {
	m.Target, m.sites = target, m.sites[:0]
	word := &m.Full().Words[m.Predicate.Token]
	m.tokens = m.Full().Tokenize(m.tokens[:0], word.Start, reach)
	for _, token := range m.tokens {
		m.propose(token.Node, word)
		if token.Segment <= 1 && token.Segment >= -leftClauses {
			m.proposeChildren(token.Node, word)
		}
	}
	// A light verb's one argument is the noun alone, however deep that lies.
	if m.Partner >= 0 {
		noun := m.Full().Largest(srl.Span{Start: m.Partner, End: m.Partner + 1})
		if !slices.ContainsFunc(m.sites, func(s labeler.Site) bool { return s.Span == noun.Span }) {
			m.propose(noun, word)
		}
	}
	return m.sites
}

func (m *method) propose(n, word *syntax.Node) {
	if !n.Is(syntax.Punctuation) {
		m.sites = append(m.sites, m.Site(n, word))
		m.sites[len(m.sites)-1].Route(&m.path)
	}
}

func (m *method) proposeChildren(n, word *syntax.Node) {
	for !n.IsWord() && n.First == n.Last {
		n = n.First // an argument maps to the top of a unary chain
	}
	for child, i := n.First, 0; child != nil && i < maxChildren; child, i = child.Next, i+1 {
		if !child.IsWord() {
			m.propose(child, word)
		}
	}
}

func (m *method) Features(dst []feature.Key, site int) []feature.Key {
	s := &m.sites[site]
	m.path.Find(s.Node, s.Word)
	return m.ConstituentFeatures(dst, m.Predicate, s.Node, &m.path)
}

// Gold ignores an argument that is not one of the sites.
func (m *method) Gold(dst []labeler.Class, arguments []srl.Argument) []labeler.Class {
	for _, site := range m.sites {
		var class labeler.Class
		if i := slices.IndexFunc(arguments, func(a srl.Argument) bool { return a.Span == site.Span }); i >= 0 {
			class.Role = arguments[i].Label.Role()
		}
		dst = append(dst, class)
	}
	return dst
}

// History adds nothing: each constituent is classified alone.
func (*method) History(dst []feature.Key, _ int, _ []labeler.Class) []feature.Key { return dst }

// An option is a class that a site might have.
type option struct {
	site, class int
	probability float32
}

// Decode is section 4.2.2: take the most confident first, with no overlaps and no core role twice.
func (m *method) Decode(dst []srl.Argument, c *labeler.Classifier) []srl.Argument {
	m.options = m.options[:0]
	for site := range m.sites {
		if !c.Focus(site) {
			continue
		}
		for class, p := range c.Probabilities(labeler.Class{}, nil) {
			if class > 0 && p >= minProbability {
				m.options = append(m.options, option{site, class, p})
			}
		}
	}
	slices.SortStableFunc(m.options, func(a, b option) int { return cmp.Compare(b.probability, a.probability) })
	chosen := m.options[:0]
	for _, o := range m.options {
		span := m.sites[o.site].Span
		if !slices.ContainsFunc(chosen, func(other option) bool {
			return m.sites[other.site].Overlaps(span) || other.class == o.class && c.Classes[o.class].Role.Core
		}) {
			chosen, dst = append(chosen, o), append(dst, c.Argument(o.class, span, o.probability))
		}
	}
	return dst
}
