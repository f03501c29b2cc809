package labeler_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/rolecall-srl/rolecall/internal/syntax/syntaxtest"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// sample draws sentences from a small grammar. It has actives and passives, a
// particle, a noun and an adjective as predicates, and an argument in two pieces.
func sample(n int, seed uint64) []srl.Sentence {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) string {
		choices := strings.Fields(words)
		return choices[random.IntN(len(choices))]
	}
	sentences := make([]srl.Sentence, n)
	for i := range sentences {
		agent, thing := pick("board council team crew jury union bank school"), pick("plan offer bill map claim deal report rule")
		lemma, day, town := pick("reject accept review amend sign"), pick("Monday Friday Sunday"), pick("Paris Lima Oslo")
		verb, s := lemma+"ed", &sentences[i]
		subject, object := fmt.Sprintf("(NP the/DT %s/NN)", agent), fmt.Sprintf("(NP a/DT %s/NN)", thing)
		a0, a1 := "ARG0=the "+agent, "ARG1=a "+thing
		parse := func(pattern string, parts ...any) { *s = syntaxtest.Parse(fmt.Sprintf(pattern, parts...)) }
		switch i % 7 {
		case 0:
			parse("(S %s (VP %s/VBD %s (PP in/IN (NP %s/NNP))) ./.)", subject, verb, object, town)
			syntaxtest.AddFrame(s, lemma, "V="+verb, a0, a1, "ARGM-LOC=in "+town)
		case 1:
			parse("(S %s (VP %s/VBD %s (NP %s/NNP)) ./.)", subject, verb, object, day)
			syntaxtest.AddFrame(s, lemma, "V="+verb, a0, a1, "ARGM-TMP="+day)
		case 2:
			parse("(S %s (VP was/VBD (VP %s/VBN (PP by/IN %s))) ./.)", object, verb, subject)
			syntaxtest.AddFrame(s, "be", "V=was")
			syntaxtest.AddFrame(s, lemma, "V="+verb, a1, "ARG0=by the "+agent)
		case 3:
			parse("(S %s (VP gave/VBD (PRT up/RP) %s) ./.)", subject, object)
			syntaxtest.AddFrame(s, "give_up", "V=gave up", a0, a1)
		case 4:
			parse("(NP (NP their/PRP$ review/NN) (PP of/IN %s))", object)
			syntaxtest.AddFrame(s, "review", "V=review", "ARG0=their", "ARG1=of a "+thing)
		case 5:
			parse("(S %s (VP is/VBZ (ADJP very/RB fair/JJ)) ./.)", object)
			syntaxtest.AddFrame(s, "fair", "V=fair", a1, "ARGM-EXT=very")
		case 6:
			parse("(S %s (VP seems/VBZ (S (VP to/TO (VP work/VB)))) ./.)", object)
			syntaxtest.AddFrame(s, "seem", "V=seems", a1, "C-ARG1=to work")
		}
		s.Index = i
	}
	return sentences
}
