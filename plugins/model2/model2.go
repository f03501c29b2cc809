// Package model2 is Model 2 of the paper (section 4.1): a B-I-O tagger over the full parse.
package model2

import (
	"github.com/rolecall-srl/rolecall/internal/modelfile"
	"github.com/rolecall-srl/rolecall/plugins/internal/tagger"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// Open returns a [plugin.Labeler] that is also a [plugin.Trainer].
func Open(config plugin.Config) (plugin.System, error) {
	return tagger.Open(config, modelfile.Kind{Name: "model2", Version: 1}, true)
}
