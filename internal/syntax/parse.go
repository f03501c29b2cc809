package syntax

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Node is a word or a phrase of a Parse.
type Node struct {
	*Category
	srl.Span
	Parent, First, Last, Prev, Next *Node // nil where there is none

	Head, Content int // tokens: "in" and "Paris" for "in Paris"
	Depth         int // phrases above it
	Clauses       int // clauses above it
	index         int // among the phrases
}

// IsWord reports whether n is a leaf.
func (n *Node) IsWord() bool { return n.First == nil }

// A Parse is a linked tree over all the tokens: either a full parse, or
// clauses over chunks.
type Parse struct {
	Words   []Node
	Phrases []Node // each before its descendants; the first is the root
}

// build links phrases that are listed in the order of a tree walk. One that
// outruns its parent is cut short.
func (p *Parse) build(phrases []srl.Phrase, tags []*Category) {
	p.Words = slices.Grow(p.Words[:0], len(tags))[:len(tags)]
	// Nodes point at each other, so the slice must not move as it fills.
	p.Phrases = append(slices.Grow(p.Phrases[:0], len(phrases)+1), Node{Category: root, Span: srl.Span{End: len(tags)}})
	open := &p.Phrases[0]
	for i, tag := range tags {
		for ; len(phrases) > 0 && phrases[0].Start <= i; phrases = phrases[1:] {
			if c := categoryOf(phrases[0].Type); c != root {
				span := srl.Span{Start: i, End: min(phrases[0].End, open.End)}
				p.Phrases = append(p.Phrases, Node{Category: c, Span: span, index: len(p.Phrases)})
				open = open.adopt(&p.Phrases[len(p.Phrases)-1])
			}
		}
		p.Words[i] = Node{Category: tag, Span: srl.Span{Start: i, End: i + 1}, Head: i, Content: i}
		open.adopt(&p.Words[i])
		for ; open != nil && open.End <= i+1; open = open.Parent {
			open.findHead()
		}
	}
}

func (n *Node) adopt(child *Node) *Node {
	child.Parent, child.Prev, child.Depth, child.Clauses = n, n.Last, n.Depth+1, n.Clauses
	if n.Is(Clause) {
		child.Clauses++
	}
	if n.Last == nil {
		n.First = child
	} else {
		n.Last.Next = child
	}
	n.Last = child
	return child
}

// Largest returns the highest node below the root that starts where span does
// and lies inside it. Its span equals span just when that is a constituent.
func (p *Parse) Largest(span srl.Span) *Node {
	n := &p.Words[span.Start]
	for n.Parent.Parent != nil && span.Contains(n.Parent.Span) {
		n = n.Parent
	}
	return n
}

// maxSequence is the most elements of any sequence that a feature spells out.
const maxSequence = 10

// Expansion is the right-hand side of the rule that expands n: the paper's TOP sequence.
func (n *Node) Expansion() feature.Key {
	var key feature.Key
	for child, i := n.First, 0; child != nil && i < maxSequence; child, i = child.Next, i+1 {
		key = key.With(child.Type)
	}
	return key
}

// Governor is the governing category of Gildea and Jurafsky (2002): whether a
// clause or a verb phrase is nearer above n.
func (n *Node) Governor() feature.Key {
	for above, i := n.Parent, 0; above != nil && i < maxSequence; above, i = above.Parent, i+1 {
		if above.Is(Clause | VerbPhrase) {
			return above.Type
		}
	}
	return 0
}

// A Token is one unit of a sequential tokenization.
type Token struct {
	*Node
	// Segment counts the boundaries of clauses around the predicate that lie
	// between the two, plus one. It is negative to the left of the predicate.
	Segment int
}

// Tokenize appends the sequential tokenization of section 4.1, in sentence
// order: the top-most nodes in each segment that the predicate and the clauses
// around it mark off. Those are the siblings of the predicate and of its
// ancestors. Only the nearest reach on each side are kept.
func (p *Parse) Tokenize(tokens []Token, predicate, reach int) []Token {
	word, from := &p.Words[predicate], len(tokens)
	for _, side := range [...]int{-1, 1} {
		limit := len(tokens) + reach
		for above := word; above != nil && len(tokens) < limit; above = above.Parent {
			for n := above.Sibling(side); n != nil && len(tokens) < limit; n = n.Sibling(side) {
				tokens = append(tokens, Token{n, side * (1 + word.Clauses - n.Clauses)})
			}
		}
		if side < 0 {
			slices.Reverse(tokens[from:])
		}
	}
	return tokens
}

// Sibling returns the next node to the left if side is negative, else to the right.
func (n *Node) Sibling(side int) *Node {
	if side < 0 {
		return n.Prev
	}
	return n.Next
}
