package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// UP2 is Universal Propositions 2.0, in CoNLL-U Plus. A predicate's row lists
// its arguments, as in A1:3-4|A0:7-7. Tokens count from 1 and ends are inclusive.
var UP2 = &Format{
	Name:       "up2",
	Summary:    "Universal Propositions 2.0, alone or merged with its treebank",
	recognizes: recognizeUP2,
	parser:     parseUP2,
}

// up2Columns are those of the release, and of a file with no header.
var up2Columns = []string{"ID", "UP:PRED", "UP:ARGHEADS", "UP:ARGSPANS"}

var up2Argument = regexp.MustCompile(`^(.+):(\d{1,9})(?:-(\d{1,9}))?$`)

func recognizeUP2(head sample) bool {
	if head[0][0][0] == '#' && (slices.Contains(head[0], "UP:ARGSPANS") || slices.Contains(head[0], "UP:ARGHEADS")) {
		return true
	}
	words := head.numbered()
	return len(words) > 0 && len(words[0]) == len(up2Columns) && words.count(len(up2Columns)-1, up2Argument.MatchString) > 0
}

func parseUP2(in *lines, _ Options) parseFunc {
	t := newDependencyTable(in)
	t.columns = up2Columns
	return func(s *srl.Sentence) (err error) {
		if err := t.readInto(s, 1, ""); err != nil {
			return err
		}
		column := func(name string) int { return slices.Index(t.columns, name) }
		roleSet, spans, heads := max(column("UP:PRED"), column("UP:PREDS")), column("UP:ARGSPANS"), column("UP:ARGHEADS")
		if t.width != len(t.columns) || roleSet < 0 || max(spans, heads) < 0 {
			return in.errorAt(t.numbers[0], "%d columns do not fit %.200s; start the file with a line \"# global.columns = ...\" that names each, UP:PRED and UP:ARGSPANS among them", t.width, strings.Join(t.columns, " "))
		}
		if form := column("FORM"); form >= 0 {
			s.Words = t.words(form)
		}
		s.Lemmas, s.Tags = t.layer(column("LEMMA")), t.layer(column("XPOS"), column("UPOS"))
		s.Frames = t.predicates(-1, roleSet, s.Lemmas)
		for i := range s.Frames {
			frame, source := &s.Frames[i], spans
			if spans < 0 || heads >= 0 && isEmpty(t.cell(frame.Predicate, spans)) {
				source = heads
			}
			if frame.Arguments, err = up2Arguments(&t.table, frame.Predicate, source); err != nil {
				return err
			}
		}
		return nil
	}
}

func up2Arguments(t *table, row, column int) ([]srl.Argument, error) {
	arguments, cell := []srl.Argument{}, t.cell(row, column)
	if isEmpty(cell) {
		return arguments, nil
	}
	seen := map[string]bool{} // two heads may have one span
	for item := range strings.SplitSeq(cell, "|") {
		parts := up2Argument.FindStringSubmatch(item)
		if parts == nil {
			return nil, t.errorAt(row, column, "%.40q is not an argument such as A0:1-3", item)
		}
		first, _ := strconv.Atoi(parts[2])
		last := first
		if parts[3] != "" {
			last, _ = strconv.Atoi(parts[3])
		}
		if first < 1 || last < first || last > t.rows() {
			return nil, t.errorAt(row, column, "%.40q is not a span of the %d tokens; they count from 1, or the file is cut short", item, t.rows())
		}
		if !seen[item] {
			seen[item] = true
			arguments = append(arguments, srl.Argument{Label: srl.Label(parts[1]), Span: srl.Span{Start: first - 1, End: last}})
		}
	}
	srl.SortArguments(arguments)
	return arguments, nil
}
