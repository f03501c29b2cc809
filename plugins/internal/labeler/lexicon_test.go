package labeler

import (
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
	"github.com/rolecall-srl/rolecall/internal/syntax/syntaxtest"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func TestCuesAreWordsThatAreOftenTemporal(t *testing.T) {
	s := syntaxtest.Parse("the/DT Year/NN the/DT crew/NN gave/VBD up/RP the/DT map/NN of/IN the/DT end/NN of/IN the/DT road/NN")
	syntaxtest.AddFrame(&s, "give", "V=gave", "ARGM-TMP=the Year", "ARG0=the crew")
	l, err := learnLexicon(slices.Repeat([]srl.Sentence{s}, 5), "")
	if err != nil {
		t.Fatal(err)
	}
	give := syntax.WordKey("give")
	for name, c := range map[string]struct {
		index *feature.Index
		want  feature.Key
	}{"cues": {l.Cues, syntax.WordKey("year")}, "predicates": {l.Frequent, give}, "particles": {l.Particles, give.With(syntax.WordKey("up"))}} {
		if got := c.index.Keys(); !slices.Equal(got, []feature.Key{c.want}) {
			t.Errorf("the %s are %x, want just %x", name, got, c.want)
		}
	}
}
