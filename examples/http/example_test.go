package example_test

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/testenv"
)

func TestItFindsArguments(t *testing.T) {
	t.Setenv("SRL_TOKEN", "a-token-for-the-test")
	t.Setenv("SRL_PORT", "0") // any that is free
	service := exec.CommandContext(t.Context(), testenv.Python(t), "service.py")
	stdout, err := service.StdoutPipe()
	if err == nil {
		err = service.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = service.Wait() })
	var port string
	if _, err := fmt.Fscanf(stdout, "listening on port %s", &port); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SRL_PORT", port)

	rolecall := testenv.Build(t)
	rolecall.Run(t, "system", "check", "service")
	if rolecall.Correct(t, "service") == 0 {
		t.Error("no argument is right")
	}
}
