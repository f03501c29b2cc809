package syntax

import "github.com/rolecall-srl/rolecall/sdk/srl"

// DeriveClauses returns a phrase of type S for each distinct span of a
// clause in the tree, outer ones first.
func DeriveClauses(tree srl.Tree) []srl.Phrase {
	clauses := []srl.Phrase{}
	for _, phrase := range tree {
		if categoryOf(phrase.Type).Is(Clause) && (len(clauses) == 0 || clauses[len(clauses)-1].Span != phrase.Span) {
			clauses = append(clauses, srl.Phrase{Type: "S", Span: phrase.Span})
		}
	}
	return clauses
}

// chunkTypes gives the chunk that the words directly under a phrase form.
var chunkTypes = map[string]string{
	"NP": "NP", "WHNP": "NP", "NML": "NP", "NX": "NP", "NAC": "NP", "QP": "NP",
	"VP": "VP", "PP": "PP", "WHPP": "PP", "SBAR": "SBAR", "PRT": "PRT",
	"ADJP": "ADJP", "WHADJP": "ADJP", "ADVP": "ADVP", "WHADVP": "ADVP",
	"INTJ": "INTJ", "CONJP": "CONJP", "LST": "LST", "UCP": "UCP",
}

// DeriveChunks flattens a tree into base chunks in the style of CoNLL-2000.
// Unlike those, a chunk never spans a clause boundary: "wants to go" is two.
func DeriveChunks(tree srl.Tree, tags []string) []srl.Phrase {
	var parse Parse
	parse.build(tree, appendCategories(nil, tags))
	return parse.chunks()
}

func (p *Parse) chunks() []srl.Phrase {
	// A phrase's words join the chunk of its owner. A swallowed phrase gives up its descendants too.
	owners, swallowed := make([]*Node, len(p.Phrases)), make([]bool, len(p.Phrases))
	owners[0] = &p.Phrases[0]
	for i := 1; i < len(p.Phrases); i++ {
		n := &p.Phrases[i]
		owners[i] = n
		swallowed[i] = !n.Is(Clause) && (swallowed[n.Parent.index] || n.premodifies())
		if swallowed[i] || n.Is(VerbPhrase) && n.Parent.Is(VerbPhrase) {
			owners[i] = owners[n.Parent.index]
		}
	}
	owner := func(token int) *Node {
		word := &p.Words[token]
		if outer := word.Parent.Parent; word.Name == "POS" && outer != nil && outer.Is(NounPhrase) {
			return owners[outer.index] // [John] ['s dog]
		}
		return owners[word.Parent.index]
	}
	chunks := []srl.Phrase{}
	for start, end := 0, 0; start < len(p.Words); start = end {
		phrase := owner(start)
		for end < len(p.Words) && owner(end) == phrase {
			end++
		}
		span := srl.Span{Start: start, End: end}
		if phrase.Name != "CONJP" {
			span = p.trim(span)
		}
		if name := chunkTypes[phrase.Name]; name != "" && span.Len() > 0 {
			chunks = append(chunks, srl.Phrase{Type: name, Span: span})
		}
	}
	return chunks
}

// premodifies reports whether n belongs in its parent's chunk, as the
// adjectives of a noun do, or an adverb between two verbs.
func (n *Node) premodifies() bool {
	parent := n.Parent
	if parent.Is(VerbPhrase) {
		return n.Name == "ADVP" && n.Prev != nil && n.Prev.IsWord() && n.Next != nil && n.Next.Is(VerbPhrase|Verb)
	}
	switch chunkTypes[parent.Name] {
	case "NP", "ADJP", "ADVP":
		return n.Start <= parent.Head && !n.Is(PrepPhrase) && n.Name != "NP" && n.Name != "WHNP" && n.Name != parent.Name
	}
	return false
}

// trim drops punctuation and conjunctions from the edges of a span.
func (p *Parse) trim(span srl.Span) srl.Span {
	for span.Len() > 0 && p.Words[span.Start].Is(Punctuation|Conjunction) {
		span.Start++
	}
	for span.Len() > 0 && p.Words[span.End-1].Is(Punctuation|Conjunction) {
		span.End--
	}
	return span
}
