// Package syntax is the pipeline that takes English text to tokens, tags,
// lemmas, chunks, clauses, parse trees and predicates.
package syntax

import (
	"sync"

	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/plugins/shipped"
	"github.com/rolecall-srl/rolecall/plugins/syntax/lemma"
	"github.com/rolecall-srl/rolecall/plugins/syntax/network"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var kind = modelfile.Kind{Name: "syntax", Version: 1}

// A model has two networks that share no weights, so that systems built on
// chunks and systems built on trees make different mistakes.
type model struct {
	Parser  *network.Network // from words to tags, predicates and the tree
	Chunker *network.Network // from words and tags to chunks and clauses
	Lexicon *lemma.Lexicon
}

// The columns of the parser's analysis, and the classes of the second.
const (
	tagColumn = iota
	predicateColumn

	isPredicate, notPredicate = "V", "-"
)

// root is the label over a whole sentence.
const root = "TOP"

type system struct{ model func() (*model, error) }

// Open returns the pipeline, which reads its model when it first needs it.
func Open(config plugin.Config) (plugin.System, error) {
	if err := config.Decode(&struct{}{}); err != nil {
		return nil, err
	}
	return system{sync.OnceValues(func() (*model, error) {
		m := &model{}
		if err := shipped.Load(config.Model, kind, m); err != nil {
			return nil, plugin.Fatal(err)
		}
		return m, nil
	})}, nil
}

func (system) Describe() plugin.Description {
	return plugin.Description{
		Name: kind.Name, Version: "1",
		Uses:     srl.Text | srl.Words | srl.Tags | srl.Trees | srl.Targets,
		Provides: srl.Words | srl.Offsets | srl.Tags | srl.Lemmas | srl.Chunks | srl.Clauses | srl.Trees | srl.Targets,
	}
}
