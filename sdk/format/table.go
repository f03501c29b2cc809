package format

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A table is one sentence of a column format: a row for each token, and a
// blank line after the last.
type table struct {
	in   *lines
	skip func(line string) bool // comments, if the format has them

	cells   []string // row by row
	width   int
	numbers []int // each row's line in the file

	open      []int // the brackets not yet closed
	scratch   []srl.Phrase
	frames    srl.Arena[srl.Frame]
	arguments srl.Arena[srl.Argument]
}

// read loads the next sentence, or returns io.EOF.
func (t *table) read() error {
	t.cells, t.numbers = t.cells[:0], t.numbers[:0]
	for {
		line, err := t.in.next()
		if err != nil {
			if t.rows() > 0 && errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		if t.skip != nil && t.skip(line) {
			continue
		}
		before := len(t.cells)
		t.cells = appendFields(t.cells, line)
		switch width := len(t.cells) - before; {
		case width == 0 && before > 0:
			return nil
		case width == 0:
			continue
		case before == 0:
			t.width, t.in.sentenceLine = width, t.in.number
		case width != t.width:
			return t.in.errorf("%d columns, but the sentence began on line %d with %d; the line is cut short, or a blank line is missing before it", width, t.numbers[0], t.width)
		case t.rows() == srl.MaxTokens:
			return t.in.errorf("the sentence is over the limit of %d tokens; put a blank line after each sentence", srl.MaxTokens)
		}
		t.numbers = append(t.numbers, t.in.number)
	}
}

// appendFields splits at spaces and tabs. It is strings.Fields without the
// allocation, and quick over padding, which is most of an official props file.
func appendFields(fields []string, line string) []string {
	for i := 0; i < len(line); {
		for i+4 <= len(line) && line[i:i+4] == "    " {
			i += 4
		}
		for i < len(line) && line[i] <= ' ' {
			i++
		}
		start := i
		for i < len(line) && line[i] > ' ' {
			i++
		}
		if i > start {
			fields = append(fields, line[start:i])
		}
	}
	return fields
}

func (t *table) rows() int { return len(t.numbers) }

func (t *table) cell(row, column int) string { return t.cells[row*t.width+column] }

func (t *table) column(column int) []string {
	cells := make([]string, t.rows())
	for row := range cells {
		cells[row] = t.cell(row, column)
	}
	return cells
}

func (t *table) errorAt(row, column int, format string, args ...any) error {
	return t.in.errorAt(t.numbers[row], "column %d: "+format, append([]any{column + 1}, args...)...)
}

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
