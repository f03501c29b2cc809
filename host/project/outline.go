package project

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// An outline says where the tables and keys of a project file are, for
// messages and for edits that keep the user's comments.
type outline []entry

type entry struct {
	key        string // "train", "combiner.method", "systems.2", "systems.2.name"
	first, end int    // lines, from 1; end is the one after its last
}

func newOutline(text []byte) outline {
	var parser unstable.Parser
	var entries outline
	table, systems := "", 0
	lineOf := func(offset uint32) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		var parts []string
		var line int
		for key := node.Key(); key.Next(); {
			parts, line = append(parts, string(key.Node().Data)), lineOf(key.Node().Raw.Offset)
		}
		if node.Kind == unstable.KeyValue {
			entries = append(entries, entry{table + strings.Join(parts, "."), line, lineOf(node.Raw.Offset+node.Raw.Length) + 1})
			continue
		}
		if parts[0] == "systems" {
			if len(parts) == 1 {
				systems++
			}
			parts[0] = fmt.Sprint("systems.", systems-1)
		}
		entries = append(entries, entry{strings.Join(parts, "."), line, line + 1})
		table = strings.Join(parts, ".") + "."
	}
	return entries
}

// under returns the entries of a key and of all that it holds.
func (o outline) under(key string) (found outline) {
	for _, e := range o {
		if e.key == key || strings.HasPrefix(e.key, key+".") {
			found = append(found, e)
		}
	}
	return found
}

// line returns where a key starts, or 0.
func (o outline) line(key string) int {
	if found := o.under(key); found != nil {
		return found[0].first
	}
	return 0
}
