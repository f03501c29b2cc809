package format

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A dependencyTable reads the formats that descend from CoNLL-X: tokens
// numbered from 1, "_" for an empty cell, and comments before a sentence.
type dependencyTable struct {
	table
	id          json.RawMessage
	unannotated bool     // a "# propbank = no-up" comment, or another excuse, precedes the sentence
	columns     []string // from a CoNLL-U Plus header
}

var (
	// Multiword tokens (2-3) and empty nodes (8.1) are not among the numbered words.
	notAWord    = regexp.MustCompile(`^\s*\d+[-.]\d+(\s|$)`)
	commentPair = regexp.MustCompile(`^#\s*(sent_id|propbank|global\.columns)[\s=]+(.*\S)`)
)

func newDependencyTable(in *lines) *dependencyTable {
	t := &dependencyTable{table: table{in: in, tabs: true}}
	t.skip = func(line string) bool {
		line = strings.TrimLeft(line, " \t")
		if !strings.HasPrefix(line, "#") {
			return notAWord.MatchString(line)
		}
		switch pair := commentPair.FindStringSubmatch(line); {
		case pair == nil:
		case pair[1] == "sent_id":
			t.id = textID(pair[2])
		case pair[1] == "propbank":
			t.unannotated = true
		default:
			t.columns = strings.Fields(pair[2])
		}
		return true
	}
	return t
}

// readInto loads the next sentence, and sets what all these formats share.
func (t *dependencyTable) readInto(s *srl.Sentence, columns int, format string) error {
	t.id, t.unannotated = nil, false
	if err := t.read(); err != nil {
		return err
	}
	if err := t.atLeast(columns, format); err != nil {
		return err
	}
	s.ID, s.Length = t.id, t.rows()
	return t.countsFrom(0, 1)
}

// layer returns the first of some columns that is filled in, or nil.
func (t *dependencyTable) layer(columns ...int) []string {
	for _, column := range columns {
		if column >= 0 && !t.all(column, isEmpty) {
			return t.column(column)
		}
	}
	return nil
}

// words is layer for words, of which "-" is one.
func (t *dependencyTable) words(column int) []string {
	if t.rows() == 1 {
		return t.column(column) // a lone "_" is likelier a word than a mask
	}
	return t.tokens(column, "_")
}

func isEmpty(cell string) bool { return cell == "_" || cell == "-" }

// predicates returns a frame for each row that has a role set, or Y in the flag column if there is one.
func (t *dependencyTable) predicates(flag, roleSet int, lemmas []string) []srl.Frame {
	frames := []srl.Frame{}
	for row := range t.rows() {
		named := roleSet < t.width && !isEmpty(t.cell(row, roleSet))
		if !named && (flag < 0 || t.cell(row, flag) != "Y") {
			continue
		}
		frame := srl.Frame{Predicate: row}
		if lemmas != nil {
			frame.Lemma = lemmas[row]
		}
		if named {
			setRoleSet(&frame, t.cell(row, roleSet))
		}
		frames = append(frames, frame)
	}
	return frames
}

// headArguments fills frames from the columns that start at first, in which a
// label marks an argument's head word, and "|" joins several.
func (t *dependencyTable) headArguments(frames []srl.Frame, first int) error {
	if err := t.oneColumnEach(len(frames), first, max(first, t.width), "_"); err != nil {
		return err
	}
	for i := range frames {
		frames[i].Arguments = []srl.Argument{}
		for row := range t.rows() {
			if cell := t.cell(row, first+i); !isEmpty(cell) {
				for label := range strings.SplitSeq(cell, "|") {
					frames[i].Arguments = append(frames[i].Arguments, srl.Argument{Label: srl.Label(label), Span: srl.Span{Start: row, End: row + 1}})
				}
			}
		}
	}
	return nil
}

// numbered returns the sample's words, or nil unless it is comments and then a word numbered 1.
func (head sample) numbered() sample {
	words := slices.DeleteFunc(slices.Clone(head), func(row []string) bool {
		return len(row) == 0 || row[0][0] == '#' || notAWord.MatchString(row[0])
	})
	if len(words) == 0 || words[0][0] != "1" || !words.mostly(0, isNumber) {
		return nil
	}
	return words
}

// mostly allows for the few rows that a space in a word has shifted.
func (head sample) mostly(column int, test func(cell string) bool) bool {
	return 2*head.count(column, test) > len(head)
}
