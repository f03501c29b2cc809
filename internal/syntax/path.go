package syntax

import "github.com/rolecall-srl/rolecall/internal/feature"

// A Path leads from a node up to the lowest ancestor that it shares with the
// predicate, and down to the predicate's word.
type Path struct {
	Up       []*Node // from the node, short of Ancestor
	Ancestor *Node
	Down     []*Node // from the predicate's word upward, short of Ancestor
}

// Find sets p to the path from a node to a word, reusing its memory.
func (p *Path) Find(from, word *Node) {
	p.Up, p.Down = p.Up[:0], p.Down[:0]
	for ; !from.Has(word.Start); from = from.Parent {
		p.Up = append(p.Up, from)
	}
	for ; word != from; word = word.Parent {
		p.Down = append(p.Down, word)
	}
	p.Ancestor = from
}

// Len is the number of steps.
func (p *Path) Len() int { return len(p.Up) + len(p.Down) }

// Keys returns the path of Gildea and Jurafsky (2002) without the predicate's
// tag, and a shorter one in which a chain of like phrases counts once.
func (p *Path) Keys() (exact, collapsed feature.Key) {
	for _, n := range p.Up {
		exact = exact.With(n.Type)
	}
	exact = exact.Int(1).With(p.Ancestor.Type)
	collapsed = exact
	above := p.Ancestor
	for i := len(p.Down) - 1; i > 0; i-- {
		n := p.Down[i]
		exact = exact.With(n.Type)
		if n.Type != above.Type {
			collapsed = collapsed.With(n.Type)
		}
		above = n
	}
	return exact, collapsed
}

// Count returns how many nodes of a kind the path passes on its way up, the
// ancestor included, and on its way down.
func (p *Path) Count(kind Kind) (up, down int) {
	for _, n := range p.Up {
		if n.Parent.Is(kind) {
			up++
		}
	}
	for _, n := range p.Down {
		if n.Is(kind) {
			down++
		}
	}
	return up, down
}

// Frame is the syntactic frame of Xue and Palmer (2004): the noun phrases and
// clauses beside the predicate in its own clause, with the predicate and the
// focus, which may be nil, marked among them.
func Frame(word, focus *Node) feature.Key {
	var key feature.Key
	for _, side := range [...]int{-1, 1} {
		seen := 0
		for above := word; above != nil && seen < maxSequence && !above.Is(Clause); above = above.Parent {
			for n := above.Sibling(side); n != nil && seen < maxSequence; n, seen = n.Sibling(side), seen+1 {
				switch {
				case n == focus:
					key = key.With(n.Type).Int(1)
				case n.FollowsPreposition():
				case n.Is(NounPhrase), side > 0 && above.End == word.End && (n.Is(Clause|VerbPhrase) || n.Name == "ADJP"):
					key = key.With(n.Type)
				}
			}
		}
		key = key.Int(2)
	}
	return key
}
