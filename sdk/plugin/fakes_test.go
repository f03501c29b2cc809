//go:build unix

package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// The test binary runs itself as a plugin, or as a host to be killed. Its
// arguments are then "fake", how to start, and a file for its whereabouts.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "fake" {
		os.Exit(m.Run())
	}
	start, whereabouts := os.Args[2], os.Args[3]
	switch start {
	case "host", "host of a frozen plugin":
		fakeHost(whereabouts, start != "host")
	case "chatty":
		fmt.Println("Loading the model...")
	case "newer":
		fmt.Println("1|2|unix|/nowhere|grpc")
	case "quitter":
		fmt.Fprintln(os.Stderr, "no such module")
		os.Exit(3)
	case "mute":
		time.Sleep(time.Hour)
	}
	Serve(openFake)
}

func fakeHost(whereabouts string, freeze bool) {
	c, err := Launch(context.Background(), fakeCommand("well", whereabouts))
	if err != nil {
		panic(err)
	}
	if _, err := c.Label(context.Background(), ask("spawn")); err != nil {
		panic(err)
	}
	if freeze {
		_ = c.process.cmd.Process.Signal(syscall.SIGSTOP)
	}
	stdin, _ := io.ReadAll(os.Stdin)
	fmt.Printf("read %q\n", stdin)
	time.Sleep(time.Hour)
}

// fakeCommand goes through a shell that first notes its process group and socket folder.
func fakeCommand(start, whereabouts string) Command {
	const script = `echo $(ps -o pgid= -p $$) "$PLUGIN_UNIX_SOCKET_DIR" >"$3"; exec "$0" "$@"`
	self, _ := os.Executable()
	return Command{Name: "fake", Args: []string{"/bin/sh", "-c", script, self, "fake", start, whereabouts}, Env: []string{"GORACE=atexit_sleep_ms=0"}}
}

type fake struct{ config Config }

func openFake(config Config) (System, error) {
	var options struct{ Load string }
	if err := config.Decode(&options); err != nil {
		return nil, err
	}
	switch options.Load {
	case "never":
		time.Sleep(time.Hour)
	case "function":
		return Func(Description{Name: "function"}, func(s srl.Sentence) ([]srl.Frame, error) { return s.Frames, nil })(config)
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	return fake{config}, nil
}

func (f fake) Describe() Description {
	return Description{
		Name: "fake", Version: os.Getenv("FAKE_VERSION"), Fingerprint: f.config.Model + f.config.Rolesets,
		Needs: srl.Words, Uses: srl.AllLayers, Provides: srl.Tags,
	}
}

// Label does what the first word tells it.
func (fake) Label(_ context.Context, request Request) (Reply, error) {
	answers := request.Sentences
	first := &answers[0]
	argument := srl.Argument{Label: "A0", Span: srl.Span{Start: 0, End: 1}}
	switch first.Words[0] {
	case "echo":
		return Reply{Sentences: answers}, nil
	case "exit":
		fmt.Println("last words")
		os.Exit(7)
	case "panic":
		panic("out of cheese")
	case "hang":
		time.Sleep(time.Hour)
	case "freeze":
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		time.Sleep(time.Hour)
	case "flood":
		line := []byte(strings.Repeat("x", 8<<20))
		for _, out := range []*os.File{realStdout, os.Stdout, os.Stderr} {
			_, _ = out.Write(line)
		}
	case "spawn":
		grandchild := exec.Command("sleep", "3600") //nolint:noctx // The host must end it.
		grandchild.Stdout, grandchild.Stderr = realStdout, os.Stderr
		if err := grandchild.Start(); err != nil {
			return Reply{}, err
		}
	case "fail":
		return Reply{}, errors.New("too hard")
	case "fatal":
		return Reply{}, Fatal(errors.New("no model"))
	case "skip":
		answers = answers[1:]
	case "short":
		answers = answers[:1]
	case "end":
		return Reply{Sentences: answers[:1], End: true}, nil
	case "reorder":
		slices.Reverse(answers)
	case "extra":
		answers = append(answers, srl.Sentence{Index: len(answers)})
	case "length":
		first.Words, first.Length = nil, 9
	case "retokenize":
		first.Words = []string{"re", "token", "ize"}
	case "span":
		argument.End = 99
	case "wrap":
		argument.End = 1<<32 + 1
	case "nan":
		argument.Prob = new(math.NaN())
	case "negative":
		argument.Prob = new(-1.0)
	case "infinite":
		argument.Scores = map[srl.Label]float64{"A0": math.Inf(1)}
	}
	first.Frames = []srl.Frame{{Predicate: 1, Arguments: []srl.Argument{argument}}}
	return Reply{Sentences: answers}, nil
}

var realStdout = os.Stdout

// Annotate cuts text at each "|", and tags each word with itself in capitals.
func (fake) Annotate(_ context.Context, sentences []srl.Sentence, want srl.Layers) (annotated []srl.Sentence, _ error) {
	for _, s := range sentences {
		if s.Words != nil {
			annotated = append(annotated, s)
			continue
		}
		origin := 0
		for word := range strings.SplitSeq(s.Text, "|") {
			annotated = append(annotated, srl.Sentence{Index: s.Index, Text: word, Origin: origin, Words: []string{word}, Offsets: []srl.Span{{End: len(word)}}})
			origin += len(word) + 1
		}
	}
	for i := range annotated {
		switch s := &annotated[i]; {
		case s.Words[0] == "drop":
			return nil, nil
		case s.Words[0] == "mistag":
			s.Tags = []string{"NN"}
		case want.Has(srl.Tags):
			s.Tags = strings.Fields(strings.ToUpper(strings.Join(s.Words, " ")))
		}
	}
	return annotated, nil
}

// Train takes seed tenths of a second, and its model tells what it was sent.
func (fake) Train(_ context.Context, training Training, model io.Writer) error {
	if len(training.Train) == 0 {
		return errors.New("nothing to learn from")
	}
	for step := range int(training.Seed) {
		time.Sleep(100 * time.Millisecond)
		training.Progress("learning", step+1, int(training.Seed))
	}
	last := training.Train[len(training.Train)-1]
	_, err := fmt.Fprintf(model, "%d %d %s%s", len(training.Train), len(training.HeldOut), last.Frames[0].Arguments[0].Label, strings.Repeat(".", 5<<20))
	return err
}
