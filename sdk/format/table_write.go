package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// asCell makes text fit one cell, which cannot be empty or hold white space.
func asCell(text string) string {
	if text == "" {
		return "_"
	}
	return strings.Map(func(r rune) rune {
		if r <= ' ' || unicode.IsSpace(r) {
			return '_'
		}
		return r
	}, text)
}

func filledColumn(cell string, length int) []string { return slices.Repeat([]string{cell}, length) }

// appendRows writes columns side by side, and the blank line that ends a sentence.
func appendRows(out []byte, columns [][]string) ([]byte, error) {
	if len(columns[0]) == 0 {
		return nil, errors.New("it has no tokens; write JSON Lines")
	}
	for row := range columns[0] {
		for _, column := range columns {
			out = append(append(out, column[row]...), '\t')
		}
		out[len(out)-1] = '\n'
	}
	return append(out, '\n'), nil
}

// syntaxColumns are a sentence's layers as columns, with dashes for those that are absent.
type syntaxColumns struct{ words, tags, tree, entities, senses []string }

func syntaxColumnsOf(s *srl.Sentence) (c syntaxColumns, err error) {
	cell := func(text *string) string { return asCell(*text) }
	absent := filledColumn("-", s.Length)
	c = syntaxColumns{words: convert(s.Words, cell), tags: absent, entities: absent, senses: slices.Clone(absent)}
	if s.Tags != nil {
		c.tags = convert(s.Tags, cell)
	}
	for _, frame := range s.Frames {
		if frame.Sense != "" && frame.Quote == nil {
			c.senses[frame.Predicate] = asCell(frame.Sense)
		}
	}
	if c.tree, err = bracketColumn(s.Tree, s.Length); err == nil && s.Entities != nil {
		c.entities, err = bracketColumn(s.Entities, s.Length)
	}
	return c, err
}

// bracketColumn writes phrases, which must nest, as a Start-End column.
func bracketColumn(phrases []srl.Phrase, length int) ([]string, error) {
	phrases = slices.Clone(phrases)
	slices.SortStableFunc(phrases, func(a, b srl.Phrase) int { return a.Compare(b.Span) })
	column := filledColumn("*", length)
	for i, phrase := range slices.Backward(phrases) {
		if phrase.Len() < 1 || phrase.End > length {
			return nil, unplaced(phrase.Type)
		}
		if strings.ContainsAny(phrase.Type, "(*)") {
			return nil, fmt.Errorf("the label %q would read as a bracket; write JSON Lines", phrase.Type)
		}
		for _, later := range phrases[i+1:] {
			if later.Start >= phrase.End {
				break
			} else if later.End > phrase.End {
				return nil, fmt.Errorf("%s and %s cross, which brackets cannot show; write JSON Lines", phrase.Type, later.Type)
			}
		}
		column[phrase.Start] = "(" + asCell(phrase.Type) + column[phrase.Start]
		column[phrase.End-1] += ")"
	}
	return column, nil
}

// frameColumns writes a sentence's target column, then a Start-End column for each predicate.
func frameColumns(s *srl.Sentence) ([][]string, error) {
	columns := [][]string{filledColumn("-", s.Length)}
	var phrases []srl.Phrase
	for _, frame := range inSentenceOrder(s.Frames) {
		if frame.Quote != nil {
			return nil, unplaced(frame.Quote.Text)
		}
		columns[0][frame.Predicate] = targetCell(s, &frame)
		phrases = phrases[:0]
		for _, argument := range frame.Arguments {
			phrases = append(phrases, srl.Phrase{Type: string(argument.Label), Span: argument.Span})
		}
		column, err := bracketColumn(phrases, s.Length)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	return columns, nil
}

func targetCell(s *srl.Sentence, frame *srl.Frame) string {
	lemma := frame.Lemma
	if lemma == "" && s.Words != nil {
		lemma = s.Words[frame.Predicate]
	}
	if lemma == "-" {
		return "_" // "-" would say that there is no predicate
	}
	return asCell(lemma)
}

func inSentenceOrder(frames []srl.Frame) []srl.Frame {
	byPredicate := func(a, b srl.Frame) int { return a.Predicate - b.Predicate }
	if slices.IsSortedFunc(frames, byPredicate) {
		return frames
	}
	return slices.SortedStableFunc(slices.Values(frames), byPredicate)
}

func unplaced(what string) error {
	return fmt.Errorf("%.40q is given as text and has no place among the tokens; write JSON Lines", what)
}
