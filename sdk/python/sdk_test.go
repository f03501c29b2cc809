//go:build unix

package python_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/plugintest"
	"github.com/rolecall-srl/rolecall/sdk/proto"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func fake(t *testing.T) plugin.Command {
	t.Parallel()
	return plugin.Command{Name: "fake", Args: []string{testenv.Python(t, "rolecall"), "tests/fake_plugin.py"}}
}

func launch(t *testing.T, command plugin.Command) *plugin.Client {
	t.Helper()
	c, err := plugin.Launch(t.Context(), command)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func label(ctx context.Context, c *plugin.Client, word string) (plugin.Reply, error) {
	return c.Label(ctx, plugin.Request{Count: 1, Sentences: []srl.Sentence{{Length: 1, Words: []string{word}}}})
}

func TestConformance(t *testing.T) { plugintest.Test(t, fake(t), nil) }

func TestLabel(t *testing.T) {
	command := fake(t)
	command.Config = plugin.Config{Model: "m", Rolesets: "r"}
	c := launch(t, command)
	if want := (plugin.Description{Name: "fake_plugin", Version: "3", Fingerprint: "mr", Needs: srl.Words, Uses: srl.Words | srl.Targets, Provides: srl.Words}); c.Description != want {
		t.Errorf("got %+v", c.Description)
	}
	want := []srl.Frame{{Lemma: "lemma", Sense: "01", Arguments: []srl.Argument{
		{Label: "A0", Span: srl.Span{End: 1}, Prob: new(0.5)},
		{Label: "A1", Span: srl.Span{End: 1}, Scores: map[srl.Label]float64{"A1": 2.5}},
		{Label: "A2", Quote: &srl.Quote{Text: "kinds"}},
	}}}
	if reply, err := label(t.Context(), c, "kinds"); err != nil || !reflect.DeepEqual(reply.Sentences[0].Frames, want) {
		t.Errorf("got %+v, %v", reply, err)
	}
	for _, word := range []string{"flood", strings.Repeat("x", 5<<20)} {
		if _, err := label(t.Context(), c, word); err != nil {
			t.Errorf("%.9s: %v", word, err)
		}
	}
}

func TestFailures(t *testing.T) {
	c := launch(t, fake(t))
	for _, test := range [][]string{
		{"raise", "KeyError: 'é", `fake_plugin.py", line`, "a library announces itself", "and so does its C code"},
		{"fatal", "fake: no GPU"},
		{"nan", "probability NaN"},
		{"negative", "not between 0 and 1"},
		{"crash", "exit status 9", "last words"},
	} {
		_, err := label(t.Context(), c, test[0])
		failure, ok := errors.AsType[*plugin.Error](err)
		if !ok || failure.Fatal != (test[0] == "fatal") || failure.Dead != (test[0] == "crash") {
			t.Fatalf("%s: got %#v", test[0], err)
		}
		for _, want := range test[1:] {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("the error lacks %q:\n%v", want, err)
			}
		}
	}
}

func TestFailedLoad(t *testing.T) {
	command := fake(t)
	command.Config.Options = []byte(`{"exit":"no weights"}`)
	_, err := plugin.Launch(t.Context(), command)
	if failure, ok := errors.AsType[*plugin.Error](err); !ok || !failure.Fatal || !strings.Contains(err.Error(), "SystemExit: no weights") {
		t.Errorf("got %v", err)
	}
}

func TestEveryLayerCrossesBothWays(t *testing.T) {
	sample := plugintest.Sample()
	got, err := launch(t, fake(t)).Annotate(t.Context(), append(sample, srl.Sentence{Index: 9, Text: "a b|c"}), srl.Words)
	if err != nil {
		t.Fatal(err)
	}
	for i := range sample {
		sample[i].ID = nil
	}
	want := slices.Concat(sample, []srl.Sentence{{Index: 9, Length: 2, Words: []string{"a", "b"}}, {Index: 9, Length: 1, Words: []string{"c"}}})
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestTrain(t *testing.T) {
	gold := []srl.Sentence{{Length: 2, Frames: []srl.Frame{{Predicate: 1, Sense: "02", Arguments: []srl.Argument{{Label: "A3", Span: srl.Span{End: 1}}}}}}}
	var model bytes.Buffer
	var progress string
	c := launch(t, fake(t))
	err := c.Train(t.Context(), plugin.Training{
		Train: slices.Repeat(gold, 600), HeldOut: gold, Seed: 42,
		Progress: func(stage string, done, total int) { progress += fmt.Sprintln(stage, done, total) },
	}, &model)
	want := "42 [Frame(predicate=1, arguments=[Argument(label='A3', start=0, end=1, prob=None, scores=None, text=None)], lemma='', sense='02')]"
	if err != nil || progress != "counting 600 1\n" || model.String() != want+strings.Repeat(".", 5<<20) {
		t.Errorf("after %q got %.200q, %v", progress, model.String(), err)
	}
	if err := c.Train(t.Context(), plugin.Training{}, &model); err == nil || !strings.Contains(err.Error(), "IndexError") {
		t.Errorf("got %v", err)
	}
}

func TestServicesBesideOurs(t *testing.T) {
	command := fake(t)
	notes := filepath.Join(t.TempDir(), "notes")
	command.Args = append([]string{"sh", "-c", `printf %s "$PLUGIN_UNIX_SOCKET_DIR" >"$0"; "$@"; echo "exit $?" >"$0"`, notes}, command.Args...)
	c := launch(t, command)
	folder, _ := os.ReadFile(notes)
	conn, err := grpc.NewClient("unix:"+filepath.Join(string(folder), "plugin"), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	health, err := grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: "plugin"})
	if health.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
		t.Errorf("its health is %v: %v", health, err)
	}
	if _, err := proto.NewSystemClient(conn).Open(t.Context(), &proto.Config{}); status.Code(err) != codes.Unauthenticated {
		t.Errorf("a call without the token got %v", err)
	}
	c.Close()
	if ending, _ := os.ReadFile(notes); string(ending) != "exit 0\n" {
		t.Errorf("it did not shut down by itself: %q", ending)
	}
}

func TestRunByHand(t *testing.T) {
	args := fake(t).Args
	if printed, err := exec.CommandContext(t.Context(), args[0], args[1]).CombinedOutput(); err == nil || !bytes.Contains(printed, []byte("rolecall system add")) {
		t.Errorf("it printed %q: %v", printed, err)
	}
}
