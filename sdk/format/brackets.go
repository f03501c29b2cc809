package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Start-End columns mark phrases with brackets around a star for the token:
// "(S(NP*" opens two, and "*)" or "*NP)" closes one.

// brackets appends the phrases of a Start-End column, outermost first.
func (t *table) brackets(phrases []srl.Phrase, column int) ([]srl.Phrase, error) {
	t.open = t.open[:0]
	for row := range t.rows() {
		cell := t.cell(row, column)
		if cell == "*" {
			continue
		}
		opening, closing, ok := strings.Cut(cell, "*")
		if !ok || opening != "" && opening[0] != '(' || closing != "" && closing[len(closing)-1] != ')' {
			return nil, t.errorAt(row, column, "%.40q is not a bracket such as (A0*, * or *)", cell)
		}
		for opening != "" {
			end := 1
			for end < len(opening) && opening[end] != '(' {
				end++
			}
			if end == 1 {
				return nil, t.errorAt(row, column, "a bracket in %.40q has no label; write it as (A0*", cell)
			}
			if t.open = append(t.open, len(phrases)); len(t.open) > srl.MaxTreeDepth {
				return nil, t.errorAt(row, column, "brackets nest deeper than the limit of %d", srl.MaxTreeDepth)
			}
			phrases = append(phrases, srl.Phrase{Type: opening[1:end], Span: srl.Span{Start: row}})
			opening = opening[end:]
		}
		for closing != "" {
			var name string
			name, closing, _ = strings.Cut(closing, ")")
			if len(t.open) == 0 {
				return nil, t.errorAt(row, column, "%.40q closes a bracket that is not open; remove it or open it", cell)
			}
			phrase := &phrases[t.open[len(t.open)-1]]
			if name != "" && name != phrase.Type {
				return nil, t.errorAt(row, column, "%.40q closes %s, but the open bracket is %s", cell, name, phrase.Type)
			}
			phrase.End, t.open = row+1, t.open[:len(t.open)-1]
		}
	}
	if len(t.open) > 0 {
		phrase := phrases[t.open[len(t.open)-1]]
		return nil, t.errorAt(phrase.Start, column, "the bracket (%s is never closed; end it with *), or check whether the file is cut short", phrase.Type)
	}
	return phrases, nil
}

// phrases returns a Start-End column as a layer of a sentence.
func (t *table) phrases(column int) ([]srl.Phrase, error) { return t.brackets([]srl.Phrase{}, column) }

// targets returns a frame without arguments for each row of a column that is not "-".
func (t *table) targets(column int) []srl.Frame {
	count := 0
	for row := range t.rows() {
		if t.cell(row, column) != "-" {
			count++
		}
	}
	frames := t.frames.Make(count)[:0]
	for row := 0; len(frames) < count; row++ {
		if lemma := t.cell(row, column); lemma != "-" {
			frames = append(frames, srl.Frame{Predicate: row, Lemma: lemma})
		}
	}
	return frames
}

// bracketedArguments fills frames from the Start-End columns [first, end).
func (t *table) bracketedArguments(frames []srl.Frame, first, end int) (err error) {
	if end-first != len(frames) && !t.onlyStars(first+len(frames), end) {
		return t.in.errorAt(t.numbers[0], "the sentence has %d predicates but %d argument columns; each predicate needs one column, or the file is cut short", len(frames), end-first)
	}
	for i := range frames {
		if t.scratch, err = t.brackets(t.scratch[:0], first+i); err != nil {
			return err
		}
		frames[i].Arguments = t.arguments.Make(len(t.scratch))
		for j, phrase := range t.scratch {
			argument := &frames[i].Arguments[j]
			argument.Label, argument.Span = srl.Label(phrase.Type), phrase.Span
		}
	}
	return nil
}

// onlyStars reports whether the columns [first, end) exist and mark nothing,
// as some systems write for a sentence with no predicate.
func (t *table) onlyStars(first, end int) bool {
	for column := first; column < end; column++ {
		if slices.ContainsFunc(t.column(column), func(cell string) bool { return cell != "*" }) {
			return false
		}
	}
	return first < end
}

// bracketColumn writes phrases, which must nest, as a Start-End column.
func bracketColumn(phrases []srl.Phrase, length int) ([]string, error) {
	phrases = slices.Clone(phrases)
	slices.SortStableFunc(phrases, func(a, b srl.Phrase) int { return a.Compare(b.Span) })
	column := slices.Repeat([]string{"*"}, length)
	for i, phrase := range slices.Backward(phrases) {
		if phrase.Len() < 1 || phrase.End > length {
			return nil, fmt.Errorf("%s has no place among the tokens; write JSON Lines", phrase.Type)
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
	columns := [][]string{slices.Repeat([]string{"-"}, s.Length)}
	var phrases []srl.Phrase
	for _, frame := range inSentenceOrder(s.Frames) {
		if frame.Quote != nil {
			return nil, fmt.Errorf("the predicate %q has no place among the tokens; write JSON Lines", frame.Quote.Text)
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
