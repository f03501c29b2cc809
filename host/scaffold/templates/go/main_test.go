package main

import (
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/plugintest"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func TestAgent(t *testing.T) {
	frames, err := label(srl.Sentence{Words: []string{"Dogs", "bark"}, Frames: []srl.Frame{{Predicate: 1}}})
	if err != nil {
		t.Fatal(err)
	}
	if got := frames[0].Arguments[0]; got.Label != "A0" || got.Span != (srl.Span{Start: 0, End: 1}) {
		t.Errorf("got %+v", got)
	}
}

// This is the suite that "rolecall system check" runs.
func TestConformance(t *testing.T) {
	plugintest.Test(t, plugin.Command{Args: []string{"go", "run", "."}}, nil)
}
