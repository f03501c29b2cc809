package format

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A table is one sentence of a column format: a row for each token, and a
// blank line after the last.
type table struct {
	in   *lines
	skip func(line string) bool // comments, if the format has them
	tabs bool                   // whether a line with tabs is split at those alone, since words may hold spaces

	cells   []string // row by row
	width   int
	numbers []int // each row's line in the file

	open      []int // the brackets not yet closed
	scratch   []srl.Phrase
	frames    srl.Arena[srl.Frame]
	arguments srl.Arena[srl.Argument]
}

// maxColumns leaves room for any format's own columns beside one for each predicate.
const maxColumns = srl.MaxFrames + 100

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
		if t.tabs && strings.Contains(line, "\t") {
			t.cells = appendTabbed(t.cells, line)
		} else {
			t.cells = appendFields(t.cells, line)
		}
		switch width := len(t.cells) - before; {
		case width == 0 && before > 0:
			return nil
		case width == 0:
			continue
		case width > maxColumns:
			return t.in.errorf("%d columns is over the limit of %d; put each token on a line of its own", width, maxColumns)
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

func appendTabbed(fields []string, line string) []string {
	for field := range strings.SplitSeq(strings.Trim(line, " \t\r"), "\t") {
		if field = strings.Trim(field, " "); field != "" {
			fields = append(fields, field)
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

func (t *table) all(column int, test func(cell string) bool) bool {
	for row := range t.rows() {
		if !test(t.cell(row, column)) {
			return false
		}
	}
	return true
}

func (t *table) any(column int, test func(cell string) bool) bool {
	return !t.all(column, func(cell string) bool { return !test(cell) })
}

// tokens returns a column as a layer of a sentence, or nil if it holds only a placeholder.
func (t *table) tokens(column int, placeholder string) []string {
	if t.all(column, is(placeholder)) {
		return nil
	}
	return t.column(column)
}

func is(text string) func(string) bool { return func(cell string) bool { return cell == text } }

// atLeast checks the width of the sentence.
func (t *table) atLeast(columns int, format string) error {
	if t.width < columns {
		return t.in.errorAt(t.numbers[0], "%d columns, but %s has at least %d; check the format, and that the file is not cut short", t.width, format, columns)
	}
	return nil
}

// countsFrom checks a column of token numbers.
func (t *table) countsFrom(column, first int) error {
	for row := range t.rows() {
		if number, err := strconv.Atoi(t.cell(row, column)); err != nil || number != first+row {
			return t.errorAt(row, column, "token number %.20q should be %d; a line is missing, or the blank line between two sentences is", t.cell(row, column), first+row)
		}
	}
	return nil
}

// oneColumnEach checks that the columns [first, end) are one for each predicate.
// Any more must be empty, as some systems write one for a sentence with no predicate.
func (t *table) oneColumnEach(predicates, first, end int, empty string) error {
	fits := first+predicates <= end
	for column := first + predicates; fits && column < end; column++ {
		fits = t.all(column, is(empty))
	}
	if !fits {
		return t.in.errorAt(t.numbers[0], "the sentence has %d predicates but %d argument columns; each predicate needs one column, or the file is cut short", predicates, end-first)
	}
	return nil
}

func (t *table) errorAt(row, column int, format string, args ...any) error {
	return t.in.errorAt(t.numbers[row], "column %d: "+format, append([]any{column + 1}, args...)...)
}
