package lemma_test

import (
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/plugins/syntax/lemma"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// sentence reads words written as word/TAG, and makes the first a predicate.
func sentence(tagged, roleset string) srl.Sentence {
	s := srl.Sentence{Frames: []srl.Frame{{Lemma: roleset}}}
	for token := range strings.FieldsSeq(tagged) {
		word, tag, _ := strings.Cut(token, "/")
		s.Words, s.Tags = append(s.Words, word), append(s.Tags, tag)
	}
	return s
}

func TestRules(t *testing.T) {
	lexicon := lemma.Learn(nil)
	for c := range strings.FieldsSeq(`Cities/NNS/city boxes/NNS/box ties/NNS/tie women/NNS/woman knives/NNS/knife passes/VBZ/pass
		hoped/VBD/hope hopped/VBD/hop opened/VBN/open tried/VBD/try called/VBD/call agreed/VBD/agree settling/VBG/settle
		overtook/VBD/overtake found/VBD/find found/VB/found saw/NN/saw ’re/VBP/be n't/RB/not happier/JJR/happy
		biggest/JJS/big Paris/NNP/Paris I/PRP/I s/NNS/s ed/VBD/ed`) {
		parts := strings.Split(c, "/")
		if got := lexicon.Lemma(parts[0], parts[1]); got != parts[2] {
			t.Errorf("%s: got %q", c, got)
		}
	}
}

func TestRolesets(t *testing.T) {
	lexicon := lemma.Learn([]srl.Sentence{
		sentence("decision/NN", "decide"), sentence("gave/VBD up/RP", "give_up"), sentence("gives/VBZ it/PRP", "give"),
		sentence("reject/VB", "reject"), sentence("focuses/VBZ", "focus"),
	})
	for tagged, want := range map[string]string{
		"Decisions/NNS": "decide", "giving/VBG it/PRP up/RP": "give_up", "given/VBN": "give", "give/VB or/CC go/VB up/RP": "give",
		"rejection/NN": "reject", "focused/VBD": "focus", "nation/NN": "nation",
	} {
		if s := sentence(tagged, ""); lexicon.Roleset(s.Words, s.Tags, 0) != want {
			t.Errorf("%s: got %q, want %q", tagged, lexicon.Roleset(s.Words, s.Tags, 0), want)
		}
	}
}
