package format

import (
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Props is the format of CoNLL-2005 submissions: the predicate's lemma or "-",
// then a Start-End column for each predicate.
var Props = &Format{
	Name:       "props",
	Summary:    "CoNLL-2005 props: a target column, then brackets for each predicate",
	Extensions: []string{".props"},
	Holds:      srl.Targets | srl.Roles,
	recognizes: recognizeProps,
	parser:     parseProps,
	encode:     encodeProps,
}

// recognizeProps asks little, so that a broken props file gets the parser's precise message.
func recognizeProps(head sample) bool {
	for _, row := range head {
		if len(row) > 1 {
			return strings.ContainsAny(row[1], "(*)")
		}
	}
	return isDash(head[0][0])
}

func parseProps(in *lines, _ Options) parseFunc {
	t := &table{in: in}
	return func(s *srl.Sentence) error {
		if err := t.read(); err != nil {
			return err
		}
		s.Length, s.Frames = t.rows(), t.targets(0)
		return t.bracketedArguments(s.Frames, 1, t.width)
	}
}

func encodeProps(out []byte, s *srl.Sentence) ([]byte, error) {
	columns, err := frameColumns(s)
	if err != nil {
		return nil, err
	}
	return appendRows(out, columns)
}
