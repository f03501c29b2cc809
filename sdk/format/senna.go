package format

import (
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// SENNA is what `senna -srl` prints: the word, any of its offsets, tag, chunk
// and entity, the word again if it is a predicate, an IOBES column for each
// predicate, and perhaps a tree.
var SENNA = &Format{
	Name:       "senna",
	Summary:    "SENNA's columns, with IOBES or IOB tags",
	recognizes: recognizeSENNA,
	parser:     parseSENNA,
}

// recognizeSENNA looks past sentences with no predicate, which could be of other formats.
func recognizeSENNA(head sample) bool {
	return slices.ContainsFunc(head.sentences(), func(rows sample) bool {
		last := len(rows[0]) - 1
		if last > 0 && isTreeStart(rows[0][last]) {
			last--
		}
		target := rows.targetColumn(last, isBIO)
		return target >= 0 && (target < last || target > 1 && rows.count(target-1, isBIO) == len(rows))
	})
}

func isTreeStart(cell string) bool { return cell[0] == '(' && isBracket(cell) }

func parseSENNA(in *lines, _ Options) parseFunc {
	t := &table{in: in}
	return func(s *srl.Sentence) (err error) {
		if err := t.read(); err != nil {
			return err
		}
		end := t.width
		if end > 1 && isTreeStart(t.cell(0, end-1)) {
			end--
			if s.Tree, err = t.tree(end); err != nil {
				return err
			}
		}
		target := end - 1
		for target > 0 && !t.any(target, isDash) && t.any(target, isBIO) {
			target--
		}
		s.Length, s.Frames = t.rows(), t.targets(target)
		if err := t.oneColumnEach(len(s.Frames), target+1, end, "O"); err != nil {
			return err
		}
		if err := sennaLayers(t, target, s); err != nil {
			return err
		}
		for i := range s.Frames {
			frame, tags := &s.Frames[i], t.column(target+1+i)
			if row := slices.IndexFunc(tags, func(tag string) bool { return !isBIO(tag) }); row >= 0 {
				return t.errorAt(row, target+1+i, "%.40q is not a tag such as B-A0, S-V or O", tags[row])
			}
			if frame.Arguments = bioArguments(tags); s.Words != nil && frame.Lemma == s.Words[frame.Predicate] {
				frame.Lemma = "" // it is only the word again
			}
		}
		return nil
	}
}

var sennaEntities = []string{"PER", "LOC", "ORG", "MISC"}

// sennaLayers reads the columns before the targets, which options switch on and off.
func sennaLayers(t *table, target int, s *srl.Sentence) error {
	if target == 0 {
		return nil
	}
	s.Words = t.column(0)
	for _, frame := range s.Frames {
		if word := s.Words[frame.Predicate]; word != frame.Lemma && (isBIO(word) || strings.HasPrefix(word, "VB")) {
			return t.errorAt(frame.Predicate, 0, "%.40q is a tag, not the predicate's word; run SENNA without -notokentags", word)
		}
	}
	column := 1
	if column+2 <= target && t.all(column, isNumber) && t.all(column+1, isNumber) {
		column += 2 // offsets into a text that is not in the file
	}
	if column < target && !t.all(column, isBIO) {
		s.Tags = t.column(column)
		column++
	}
	for ; column < target; column++ {
		if !t.all(column, isBIO) || target-column > 2 {
			return t.errorAt(0, column, "SENNA prints no such column; remove it, or check the format")
		}
		phrases := bioPhrases(t.column(column))
		if column < target-1 || s.Chunks == nil && len(phrases) > 0 && !slices.Contains(sennaEntities, phrases[0].Type) {
			s.Chunks = phrases
		} else {
			s.Entities = phrases
		}
	}
	return nil
}
