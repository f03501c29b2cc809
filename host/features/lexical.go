package features

import (
	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/syntax"
)

var lexicalKey = feature.Of("lexical")

// lexical is set 7. It needs no syntax, and uses words and tags where there are any.
func (e *Extractor) lexical(dst []feature.Key, c int) []feature.Key {
	candidate, v := &e.pool.Candidates[c], &e.view
	gap, side := syntax.Between(candidate.Predicate, candidate.Span)
	label, lemma, length := roleKey(candidate.Role), e.lemmas[e.targets[c]], feature.Key(feature.Bucket(candidate.Len()))
	template := 0
	add := func(values ...feature.Key) {
		for _, value := range values {
			template++
			dst = append(dst, lexicalKey.Int(template).With(value))
		}
	}
	add(length, feature.Key(feature.Bucket(gap.Len())).Int(side), label.Int(side), feature.Key(len(candidate.Parts)),
		feature.Key(min(v.Sentence.Length-candidate.End, 2)).Bool(candidate.Start == 0),
		lemma, lemma.With(label), lemma.With(label).Int(side))
	if v.Sentence.Words != nil {
		first, last := v.Word(candidate.Start), v.Word(candidate.End-1)
		add(first, first.With(label), last, last.With(label), v.Word(candidate.Start-1), v.Word(candidate.End),
			v.Word(candidate.Predicate), v.Word(candidate.Predicate-1), v.Word(candidate.Predicate+1))
	}
	return dst
}
