package format

import (
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// UP1 is Universal Propositions 1.0: CoNLL-U, then a column of head words for
// each predicate. English has the role set in an eleventh column. The other
// languages have Y and the role set in place of the ninth and tenth.
var UP1 = &Format{
	Name:       "up1",
	Summary:    "Universal Propositions 1.0; an argument is its head word",
	Heads:      true,
	recognizes: recognizeUP1,
	parser:     parseUP1,
}

const (
	conlluForm = iota + 1
	conlluLemma
	conlluUniversalTag
	conlluTag
	conlluHead    = 6
	up1Flag       = 8
	conlluColumns = 10
)

func isCoNLLU(head sample) bool {
	words := head.numbered()
	return words.mostly(conlluHead, isNumber) && len(words[0]) >= conlluColumns
}

// recognizeUP1 asks for a whole sentence with more columns than plain CoNLL-U has.
func recognizeUP1(head sample) bool {
	return isCoNLLU(head) && slices.ContainsFunc(head.sentences(), func(rows sample) bool {
		words := rows.numbered()
		return len(words) > 0 && words.count(conlluColumns, func(string) bool { return true }) == len(words)
	})
}

func parseUP1(in *lines, _ Options) parseFunc {
	t := newDependencyTable(in)
	return func(s *srl.Sentence) error {
		if err := t.readInto(s, conlluColumns, "CoNLL-U"); err != nil {
			return err
		}
		s.Words, s.Lemmas, s.Tags = t.words(conlluForm), t.layer(conlluLemma), t.layer(conlluTag, conlluUniversalTag)
		if t.unannotated {
			return nil
		}
		flag, roleSet := -1, conlluColumns
		if t.any(up1Flag, is("Y")) {
			flag, roleSet = up1Flag, up1Flag+1
		}
		s.Frames = t.predicates(flag, roleSet, s.Lemmas)
		return t.headArguments(s.Frames, roleSet+1)
	}
}
