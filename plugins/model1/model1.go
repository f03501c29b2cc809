// Package model1 is Model 1 of the paper (section 4.1): a B-I-O tagger over chunks and clauses.
package model1

import (
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/plugins/internal/tagger"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// Open returns a [plugin.Labeler] that is also a [plugin.Trainer].
func Open(config plugin.Config) (plugin.System, error) {
	return tagger.Open(config, modelfile.Kind{Name: "model1", Version: 1}, false)
}
