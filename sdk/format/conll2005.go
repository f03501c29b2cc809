package format

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// CoNLL2005 is the layers of the CoNLL-2005 release pasted side by side, with props last.
var CoNLL2005 = &Format{
	Name:       "conll2005",
	Summary:    "CoNLL-2005 pasted columns: word, pos, tree, entity, sense, target, arguments",
	Extensions: []string{".conll2005", ".conll05"},
	Holds:      srl.Words | srl.Tags | srl.Trees | srl.Entities | srl.Targets | srl.Roles,
	recognizes: recognizeCoNLL2005,
	parser:     parseCoNLL2005,
	encode:     encodeCoNLL2005,
	keeps:      senses,
}

// A pastedColumn is one kind of column. Targets are read first, so that senses find their frames.
type pastedColumn struct {
	fill func(t *table, column int, s *srl.Sentence) error
	fits func(t *table, column, target int) bool // whether an unnamed column can be of this kind
}

var pastedColumns = map[string]pastedColumn{
	"word": {func(t *table, column int, s *srl.Sentence) error {
		s.Words = t.column(column)
		return nil
	}, nil},
	"pos": {func(t *table, column int, s *srl.Sentence) error {
		s.Tags = t.tokens(column, "-")
		return nil
	}, fitsTags},
	"lemma": {func(t *table, column int, s *srl.Sentence) error {
		s.Lemmas = t.column(column)
		return nil
	}, nil},
	"chunk": {func(t *table, column int, s *srl.Sentence) (err error) {
		s.Chunks, err = t.phrases(column)
		return err
	}, func(t *table, column, _ int) bool {
		return t.all(column, chunkCell.MatchString) && !fitsClauses(t, column)
	}},
	"clause": {func(t *table, column int, s *srl.Sentence) (err error) {
		s.Clauses, err = t.phrases(column)
		return err
	}, func(t *table, column, _ int) bool { return t.all(column, is("*")) || fitsClauses(t, column) }},
	"tree": {func(t *table, column int, s *srl.Sentence) (err error) {
		s.Tree, err = t.tree(column)
		return err
	}, fitsTree},
	"entity": {func(t *table, column int, s *srl.Sentence) (err error) {
		s.Entities, err = t.phrases(column)
		return err
	}, func(t *table, column, _ int) bool {
		return t.all(column, isDash) || t.any(column, isBracket) && !t.any(column, syntaxCell.MatchString)
	}},
	"sense": {func(t *table, column int, s *srl.Sentence) error {
		for i := range s.Frames {
			if sense := t.cell(s.Frames[i].Predicate, column); sense != "-" {
				s.Frames[i].Sense = sense
			}
		}
		return nil
	}, fitsSenses},
	"target": {nil, fitsTargets},
	"skip":   {},
}

// usualLayouts are read without being named: ours, that of the shared task's
// documentation, and words pasted before props.
var usualLayouts = [][]string{
	{"word", "pos", "tree", "entity", "sense", "target"},
	{"word", "entity", "pos", "chunk", "clause", "tree", "sense", "target"},
	{"word", "target"},
}

var (
	chunkCell  = regexp.MustCompile(`^(\([^(*]+)?\*([^)]*\))?$`)
	clauseCell = regexp.MustCompile(`^(\(S)*\*(S?\))*$`)
	syntaxCell = regexp.MustCompile(`\((S1?|TOP|ROOT|[NVP]P)[(*]`)
	tagCell    = regexp.MustCompile(`^[[:upper:][:punct:]]+$`)
)

func fitsClauses(t *table, column int) bool {
	return t.all(column, clauseCell.MatchString) && !t.all(column, is("*"))
}

// fitsTags refuses brackets, and words that have changed places with their tags.
func fitsTags(t *table, column, _ int) bool {
	swapped := t.rows() > 3 && t.all(0, tagCell.MatchString) && !t.all(column, tagCell.MatchString)
	return !swapped && !t.all(column, isBracket)
}

func fitsTree(t *table, column, _ int) bool {
	tree, err := t.tree(column)
	if err != nil {
		return t.any(column, isBracket) // reading it will say what is wrong
	}
	return tree == nil || tree[0].Len() == t.rows()
}

func fitsTargets(t *table, column, _ int) bool {
	for later := column + 1; later < t.width; later++ {
		if !t.any(later, isBracket) {
			return false
		}
	}
	return !t.all(column, isBracket)
}

func fitsSenses(t *table, column, target int) bool {
	for row := range t.rows() {
		sense, lemma := t.cell(row, column), t.cell(row, target)
		if sense != "-" && (lemma == "-" || isNumber(lemma) && !isNumber(sense)) {
			return false
		}
	}
	return true
}

// layoutOf checks the names that a user gave. A last "arguments" is implied.
func layoutOf(names []string) ([]string, error) {
	layout := convert(names, func(name *string) string { return strings.ToLower(strings.TrimSpace(*name)) })
	if last := len(layout) - 1; last > 0 && layout[last] == "arguments" {
		layout = layout[:last]
	}
	for i, name := range layout {
		if _, ok := pastedColumns[name]; !ok {
			return nil, fmt.Errorf("unknown column %q; choose from %s", name, strings.Join(slices.Sorted(maps.Keys(pastedColumns)), ", "))
		}
		if name != "skip" && slices.Contains(layout[:i], name) {
			return nil, fmt.Errorf("the column %q is named twice; call one of them skip", name)
		}
	}
	return layout, nil
}

func fitsLayout(t *table, layout []string) bool {
	if t.width < len(layout) {
		return false
	}
	for column, name := range layout {
		if fits := pastedColumns[name].fits; fits != nil && !fits(t, column, len(layout)-1) {
			return false
		}
	}
	return true
}

func recognizeCoNLL2005(head sample) bool {
	first := head.sentences()[0]
	return first.targetColumn(len(first[0])-1, isBracket) > 0
}

func parseCoNLL2005(in *lines, options Options) parseFunc {
	t := &table{in: in}
	layout, _ := layoutOf(options.Columns) // NewReader has checked them
	candidates := usualLayouts
	return func(s *srl.Sentence) error {
		if err := t.read(); err != nil {
			return err
		}
		if len(options.Columns) == 0 { // Every sentence is checked, since the first may show little.
			found := slices.IndexFunc(candidates, func(layout []string) bool { return fitsLayout(t, layout) })
			if found < 0 {
				return in.errorAt(t.numbers[0], "the columns do not look like %s and then arguments; name them in their order with --columns", strings.Join(candidates[0], ","))
			}
			layout, candidates = candidates[found], candidates[found:found+1]
		}
		return readPasted(t, layout, s)
	}
}

func readPasted(t *table, layout []string, s *srl.Sentence) error {
	if err := t.atLeast(len(layout), strings.Join(layout, ",")); err != nil {
		return err
	}
	s.Length = t.rows()
	if target := slices.Index(layout, "target"); target >= 0 {
		s.Frames = t.targets(target)
	} else if t.width > len(layout) {
		return t.in.errorAt(t.numbers[0], "%d columns, but %d are named and none is the target; name that one too", t.width, len(layout))
	}
	for column, name := range layout {
		if fill := pastedColumns[name].fill; fill != nil {
			if err := fill(t, column, s); err != nil {
				return err
			}
		}
	}
	// The shared task's test input ends at the targets.
	if s.TargetsOnly = len(s.Frames) > 0 && t.width == len(layout); s.TargetsOnly {
		return nil
	}
	return t.bracketedArguments(s.Frames, len(layout), t.width)
}

func encodeCoNLL2005(out []byte, s *srl.Sentence) ([]byte, error) {
	syntax, err := syntaxColumnsOf(s)
	if err != nil {
		return nil, err
	}
	frames, err := frameColumns(s)
	if err != nil {
		return nil, err
	}
	return appendRows(out, append([][]string{syntax.words, syntax.tags, syntax.tree, syntax.entities, syntax.senses}, frames...))
}
