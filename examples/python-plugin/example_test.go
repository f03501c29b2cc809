package example_test

import (
	"testing"

	"github.com/rolecall-srl/rolecall/internal/testenv"
)

func TestItFindsArguments(t *testing.T) {
	testenv.UsePython(t, "rolecall", "spacy", "en_core_web_md")
	rolecall := testenv.Build(t)
	rolecall.Run(t, "system", "check", "spacy")
	if rolecall.Correct(t, "spacy") == 0 {
		t.Error("no argument is right")
	}
}
