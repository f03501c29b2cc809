package format

import "github.com/rolecall-srl/rolecall/sdk/srl"

// CoNLL2009 is ID FORM LEMMA PLEMMA POS PPOS FEAT PFEAT HEAD PHEAD DEPREL
// PDEPREL FILLPRED PRED, then a column of head words for each predicate.
var CoNLL2009 = &Format{
	Name:       "conll2009",
	Summary:    "CoNLL-2009 columns; an argument is its head word",
	Heads:      true,
	recognizes: recognizeCoNLL2009,
	parser:     parseCoNLL2009,
}

const (
	conll09Form = iota + 1
	conll09Lemma
	conll09PredictedLemma
	conll09Tag
	conll09PredictedTag
	conll09Flag      = 12
	conll09RoleSet   = 13
	conll09Arguments = 14
)

func isFlag(cell string) bool { return cell == "Y" || isEmpty(cell) }

func recognizeCoNLL2009(head sample) bool {
	return head.numbered().mostly(conll09Flag, func(cell string) bool { return cell == "Y" || cell == "_" })
}

func parseCoNLL2009(in *lines, _ Options) parseFunc {
	t := newDependencyTable(in)
	return func(s *srl.Sentence) error {
		if err := t.readInto(s, conll09Flag+1, "CoNLL-2009"); err != nil {
			return err
		}
		for row := range t.rows() {
			if flag := t.cell(row, conll09Flag); !isFlag(flag) {
				return t.errorAt(row, conll09Flag, "FILLPRED is %.40q, not Y or _; check that this is CoNLL-2009", flag)
			}
		}
		s.Words = t.words(conll09Form)
		s.Lemmas, s.Tags = t.layer(conll09Lemma, conll09PredictedLemma), t.layer(conll09Tag, conll09PredictedTag)
		s.Frames = t.predicates(conll09Flag, conll09RoleSet, s.Lemmas)
		// The shared task's test input marks the predicates and has no role sets or arguments.
		if s.TargetsOnly = len(s.Frames) > 0 && t.width <= conll09Arguments && s.Frames[0].Sense == ""; s.TargetsOnly {
			return nil
		}
		return t.headArguments(s.Frames, conll09Arguments)
	}
}
