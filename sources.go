// Package rolecall holds files of the repository that the program carries.
package rolecall

import "embed"

// SDK holds the sources of both SDKs, for "rolecall system new" to copy beside
// a new system. Only a file at the root of the module can embed go.mod.
//
//go:embed LICENSE go.mod go.sum
//go:embed sdk/srl/*.go sdk/format/*.go sdk/proto/*.go sdk/plugin/*.go sdk/plugintest/*.go
//go:embed sdk/python/requirements.txt sdk/python/src/rolecall/*.py sdk/python/src/rolecall/*.pyi sdk/python/src/rolecall/py.typed
var SDK embed.FS
