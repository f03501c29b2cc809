package example_test

import (
	"testing"

	"github.com/rolecall-srl/rolecall/internal/testenv"
)

func TestItFindsArguments(t *testing.T) {
	testenv.UsePython(t)
	rolecall := testenv.Build(t)
	rolecall.Run(t, "system", "check", "modifiers")
	if rolecall.Correct(t, "modifiers") == 0 {
		t.Error("no argument is right")
	}
}
