package format

import (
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
		if !ok && len(cell) > 2 && strings.IndexByte(cell, ')') == len(cell)-1 { // OntoNotes drops the star of a one-word entity: (PERSON)
			opening, closing, ok = cell[:len(cell)-1], ")", true
		}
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

// phrases returns a Start-End column as a layer of a sentence. A column of dashes is an absent layer.
func (t *table) phrases(column int) ([]srl.Phrase, error) {
	if t.all(column, isDash) {
		return nil, nil
	}
	return t.brackets([]srl.Phrase{}, column)
}

// tree is phrases for a parse, which is absent if it has no phrase.
func (t *table) tree(column int) (srl.Tree, error) {
	if t.all(column, is("*")) {
		return nil, nil
	}
	return t.phrases(column)
}

func isBracket(cell string) bool { return strings.Contains(cell, "*") }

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
	if err := t.oneColumnEach(len(frames), first, end, "*"); err != nil {
		return err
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
