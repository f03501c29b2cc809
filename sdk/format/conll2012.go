package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// CoNLL2012 is OntoNotes' column format, and PropBank's .gold_conll, which is
// the same without the word sense, speaker, entity and coreference columns.
var CoNLL2012 = &Format{
	Name:       "conll2012",
	Summary:    "CoNLL-2012 and PropBank .gold_conll columns",
	Extensions: []string{".gold_conll", ".conll2012"},
	Holds:      srl.Words | srl.Tags | srl.Trees | srl.Entities | srl.Targets | srl.Roles,
	recognizes: recognizeCoNLL2012,
	parser:     parseCoNLL2012,
}

// The columns that both layouts share, then the one that only CoNLL-2012 has.
const (
	ontoWord = iota + 3
	ontoTag
	ontoTree
	ontoLemma
	ontoSense
	propBankArguments
	ontoEntity    = 10
	ontoArguments = 11
)

func isDocumentMark(line string) bool {
	return strings.HasPrefix(line, "#begin document") || strings.HasPrefix(line, "#end document")
}

func recognizeCoNLL2012(head []string) bool {
	fields := strings.Fields(head[0])
	if isDocumentMark(head[0]) || len(fields) < propBankArguments {
		return isDocumentMark(head[0])
	}
	_, err := strconv.Atoi(fields[1])
	return err == nil && fields[2] == "0"
}

func parseCoNLL2012(in *lines, _ Options) parseFunc {
	t := &table{in: in, skip: isDocumentMark}
	return func(s *srl.Sentence) (err error) {
		if err := t.read(); err != nil {
			return err
		}
		if t.width < propBankArguments {
			return in.errorAt(t.numbers[0], "%d columns, but CoNLL-2012 has at least %d", t.width, propBankArguments)
		}
		s.Length, s.Words = t.rows(), t.column(ontoWord)
		if tags := t.column(ontoTag); slices.ContainsFunc(tags, func(tag string) bool { return tag != "-" }) {
			s.Tags = tags
		}
		if strings.HasPrefix(t.cell(0, ontoTree), "(") {
			if s.Tree, err = t.phrases(ontoTree); err != nil {
				return err
			}
		}
		first, end := propBankArguments, t.width
		if t.width > ontoArguments && !strings.Contains(t.cell(0, first), "*") {
			first, end = ontoArguments, t.width-1
			if s.Entities, err = t.phrases(ontoEntity); err != nil {
				return err
			}
		}
		s.Frames = ontoTargets(t, end-first)
		return t.bracketedArguments(s.Frames, first, end)
	}
}

// ontoTargets finds the predicates. OntoNotes also gives a lemma to words that
// only have a word sense, so where lemmas outnumber the argument columns, the
// predicates are the rows with a role set.
func ontoTargets(t *table, columns int) []srl.Frame {
	frames := t.targets(ontoLemma)
	for i := range frames {
		if sense := t.cell(frames[i].Predicate, ontoSense); sense != "-" {
			frames[i].Sense = sense
			// PropBank's releases name the whole role set, whose lemma may not be the word's.
			if dot := strings.LastIndexByte(sense, '.'); dot > 0 {
				frames[i].Lemma, frames[i].Sense = sense[:dot], sense[dot+1:]
			}
		}
	}
	if len(frames) > columns {
		frames = slices.DeleteFunc(frames, func(f srl.Frame) bool { return f.Sense == "" })
	}
	return frames
}
