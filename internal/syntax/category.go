package syntax

import (
	"strings"

	"github.com/rolecall-srl/rolecall/internal/feature"
)

// Kind is a set of coarse classes of phrase labels and tags.
type Kind uint16

// The kinds.
const (
	Clause Kind = 1 << iota
	NounPhrase
	VerbPhrase
	PrepPhrase
	Noun
	Verb
	Adjective
	Adverb
	Conjunction
	Comma
	Punctuation
	Opener // a word that can open a clause: to, that, which
)

// A Category is a Treebank phrase label or tag, without its function tags.
type Category struct {
	Name string
	Type feature.Key // the hash of Name
	kind Kind
	id   int // its place in head rules; 0 for a label that the Treebank lacks
}

// Is reports whether c is of any of the kinds.
func (c *Category) Is(kinds Kind) bool { return c.kind&kinds != 0 }

// maxCategories bounds their ids.
const maxCategories = 96

var categories = func() map[string]*Category {
	all := map[string]*Category{}
	for _, group := range []struct {
		kind  Kind
		names string
	}{
		{Clause, "S SBAR SBARQ SINV SQ"},
		{NounPhrase, "NP WHNP NML NX NAC"},
		{VerbPhrase, "VP"},
		{PrepPhrase, "PP WHPP"},
		{Noun, "NN NNS NNP NNPS"},
		{Verb, "VB VBD VBG VBN VBP VBZ AUX AUXG"},
		{Adjective, "JJ JJR JJS"},
		{Adverb, "RB RBR RBS"},
		{Conjunction, "CC CONJP"},
		{Comma | Punctuation, ","},
		{Punctuation, ". : `` '' -LRB- -RRB- ( ) HYPH NFP"},
		{0, "TOP ADJP ADVP FRAG INTJ LST PRN PRT QP RRC UCP WHADJP WHADVP X"},
		{Opener, "IN TO WDT WP WP$ WRB"},
		{0, "CD DT EX FW LS MD PDT POS PRP PRP$ RP SYM UH $ # ADD AFX GW XX"},
	} {
		for name := range strings.FieldsSeq(group.names) {
			all[name] = &Category{name, feature.Of(name), group.kind, len(all) + 1}
		}
	}
	all["S1"], all["ROOT"], all[""] = all["TOP"], all["TOP"], all["TOP"]
	return all
}()

var (
	root    = categories["TOP"]
	unknown = categories["XX"]
)

func categoryOf(label string) *Category {
	if c := categories[label]; c != nil {
		return c
	}
	if cut := strings.IndexAny(label, "-="); cut > 0 {
		return categoryOf(label[:cut])
	}
	return &Category{Name: label, Type: feature.Of(label)}
}
