package host

import (
	"fmt"
	"strings"

	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// explain shows a sentence's pool: who proposed what, the scores, and what became of each candidate.
func explain(d *combine.Decider, spelling srl.Spelling) *table.Table {
	p := d.Pool
	title := fmt.Sprintf("Sentence %d, %s with bias %.2f: %s", p.Sentence.Index+1, d.Model.Settings.Method, d.Model.Bias, strings.Join(p.Sentence.Words, " "))
	t := table.New(title, "predicate", "label", "tokens", "words", "score", "prob", "verdict", "proposed by")
	for _, target := range p.Targets {
		predicate := fmt.Sprintf("%d %s", target.Predicate, target.Lemma)
		for c := target.First; c < target.End; c++ {
			var tokens, words []string
			for _, piece := range p.Candidates[c].Pieces(nil) {
				tokens, words = append(tokens, fmt.Sprintf("%d:%d", piece.Start, piece.End)), append(words, excerpt(p.Sentence.Words, piece))
			}
			t.Add(predicate, spelling.Of(p.Candidates[c].Role), strings.Join(tokens, "+"), strings.Join(words, " + "),
				d.Scores[c], d.Model.Confidence(d.Scores[c]), d.Verdict(c), strings.Join(d.Model.Names(p.Votes[c]), ", "))
		}
	}
	return t
}

func excerpt(words []string, span srl.Span) string {
	const ends = 2
	switch {
	case words == nil:
		return ""
	case span.Len() > 2*ends+1:
		return strings.Join(words[span.Start:span.Start+ends], " ") + " … " + strings.Join(words[span.End-ends:span.End], " ")
	}
	return strings.Join(words[span.Start:span.End], " ")
}
