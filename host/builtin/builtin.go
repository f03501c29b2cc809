// Package builtin is the table of rolecall's own models and adapters. A program
// runs one by starting itself again as a plugin, so nothing needs installing.
package builtin

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/adapters/command"
	"github.com/rolecall-srl/rolecall/adapters/http"
	"github.com/rolecall-srl/rolecall/adapters/replay"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/member"
	"github.com/rolecall-srl/rolecall/plugins/model1"
	"github.com/rolecall-srl/rolecall/plugins/model2"
	"github.com/rolecall-srl/rolecall/plugins/model3"
	"github.com/rolecall-srl/rolecall/plugins/model4"
	"github.com/rolecall-srl/rolecall/plugins/shipped"
	"github.com/rolecall-srl/rolecall/plugins/syntax"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

var systems = map[string]plugin.Opener{
	"replay":  replay.Open,
	"command": command.Open,
	"http":    http.Open,
	"syntax":  syntax.Open,
	"model1":  model1.Open,
	"model2":  model2.Open,
	"model3":  model3.Open,
	"model4":  model4.Open,
}

// Combiner returns the shipped combiner of models 1, 2 and 3.
func Combiner() (*combine.Model, error) { return shippedCombiner("combiner") }

// NeuralCombiner returns the one that adds model 4: more accurate, and slower.
func NeuralCombiner() (*combine.Model, error) { return shippedCombiner("neural") }

func shippedCombiner(name string) (*combine.Model, error) {
	data, err := shipped.Bytes(name)
	if err != nil {
		return nil, err
	}
	return combine.Read(data)
}

const serveArgument = "__serve-builtin"

// Main goes at the top of main. In a process that was started as a built-in
// system, it serves that system and exits. In any other, it returns the
// launcher that starts such processes.
func Main() member.Launcher {
	if len(os.Args) == 3 && os.Args[1] == serveArgument && systems[os.Args[2]] != nil {
		debug.SetGCPercent(300) // batches are garbage within milliseconds
		if os.Args[2] == "replay" {
			runtime.GOMAXPROCS(1) // it has one thread of work, and idle threads would spin against the other members
		}
		plugin.Serve(systems[os.Args[2]])
		os.Exit(0)
	}
	return launch
}

func launch(name string) ([]string, error) {
	if systems[name] == nil {
		return nil, fmt.Errorf("there is no built-in %q; choose from %s", name, strings.Join(slices.Sorted(maps.Keys(systems)), ", "))
	}
	self, err := os.Executable()
	return []string{self, serveArgument, name}, err
}
