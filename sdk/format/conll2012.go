package format

import (
	"fmt"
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
	encode:     encodeCoNLL2012,
	keeps:      senses,
}

// The columns that both layouts share, then the one that only CoNLL-2012 has.
const (
	ontoNumber = iota + 2
	ontoWord
	ontoTag
	ontoTree
	ontoLemma
	ontoSense
	propBankArguments
	ontoEntity    = 10
	ontoArguments = 11
)

func isDocumentMark(line string) bool {
	return strings.HasPrefix(line, "#begin") || strings.HasPrefix(line, "#end")
}

func recognizeCoNLL2012(head sample) bool {
	row := head[0]
	return row[0] == "#begin" || len(row) >= propBankArguments && isNumber(row[1]) && row[ontoNumber] == "0"
}

func parseCoNLL2012(in *lines, _ Options) parseFunc {
	t := &table{in: in, skip: isDocumentMark}
	return func(s *srl.Sentence) (err error) {
		if err := t.read(); err != nil {
			return err
		}
		if err := t.atLeast(propBankArguments, "CoNLL-2012"); err != nil {
			return err
		}
		if err := t.countsFrom(ontoNumber, 0); err != nil {
			return err
		}
		// The freely shared skeleton files mask every word.
		s.Length, s.Words, s.Tags = t.rows(), t.tokens(ontoWord, "[WORD]"), t.tokens(ontoTag, "-")
		if s.Tree, err = t.tree(ontoTree); err != nil {
			return err
		}
		first, end := propBankArguments, t.width
		if t.width > ontoArguments && !t.any(first, isBracket) {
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
			setRoleSet(&frames[i], sense)
		}
	}
	if len(frames) > columns {
		frames = slices.DeleteFunc(frames, func(f srl.Frame) bool { return f.Sense == "" })
	}
	return frames
}

// setRoleSet takes a sense, "01", or a whole role set, "rise.01", whose lemma
// may not be the word's. A number such as "1.0" is a sense.
func setRoleSet(frame *srl.Frame, roleSet string) {
	frame.Sense = roleSet
	if dot := strings.LastIndexByte(roleSet, '.'); dot > 0 && dot < len(roleSet)-1 && !isNumber(roleSet[:dot]) {
		frame.Lemma, frame.Sense = roleSet[:dot], roleSet[dot+1:]
	}
}

// encodeCoNLL2012 makes each sentence a document, so that it stands alone in a stream.
func encodeCoNLL2012(out []byte, s *srl.Sentence) ([]byte, error) {
	syntax, err := syntaxColumnsOf(s)
	if err != nil {
		return nil, err
	}
	frames, err := frameColumns(s)
	if err != nil {
		return nil, err
	}
	document := fmt.Sprintf("sentence/%d", s.Index+1)
	numbers, absent := make([]string, s.Length), filledColumn("-", s.Length)
	for i := range numbers {
		numbers[i] = strconv.Itoa(i)
	}
	columns := [][]string{
		filledColumn(document, s.Length), filledColumn("0", s.Length), numbers, syntax.words, syntax.tags, syntax.tree,
		frames[0], syntax.senses, absent, absent, syntax.entities,
	}
	out = fmt.Appendf(out, "#begin document (%s); part 000\n", document)
	out, err = appendRows(out, append(append(columns, frames[1:]...), absent))
	return append(out, "#end document\n"...), err
}
