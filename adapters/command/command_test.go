package command

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/plugintest"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// The test binary runs itself as the adapter, and as a program with a habit.
func TestMain(m *testing.M) {
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	switch {
	case len(os.Args) == 2 && os.Args[1] == "adapter":
		plugin.Serve(Open)
	case len(os.Args) == 4 && os.Args[1] == "program":
		starts, _ := os.ReadFile(os.Args[3])
		_ = os.WriteFile(os.Args[3], append(starts, '.'), 0o666)
		fakeProgram(os.Args[2])
	default:
		os.Exit(m.Run())
	}
}

// fakeProgram calls the first word A0, and the second its predicate.
func fakeProgram(habit string) {
	var in io.Reader = os.Stdin
	switch habit {
	case "buffers", "reverses":
		all, _ := io.ReadAll(in)
		lines := slices.Collect(strings.Lines(string(all)))
		if habit == "reverses" {
			slices.Reverse(lines)
		}
		in = strings.NewReader(strings.Join(lines, ""))
	case "loads slowly":
		time.Sleep(firstPatience * 3 / 2)
	case "chats":
		fmt.Println("Loading...")
	case "hangs":
		time.Sleep(time.Hour)
	}
	for lines := bufio.NewScanner(in); lines.Scan(); {
		var s struct {
			ID    json.RawMessage
			Words []string
		}
		if habit == "props" {
			s.Words = strings.Fields(lines.Text())
			fmt.Print("- (A0*)\n", s.Words[1], " (V*)\n", strings.Repeat("- *\n", len(s.Words)-2), "\n")
			continue
		}
		_ = json.Unmarshal(lines.Bytes(), &s)
		answer := fmt.Sprintf(`{"id":%s,"length":%d,"frames":[{"predicate":%d,"arguments":[{"label":"A0","start":0,"end":1}]}]}`+"\n", s.ID, len(s.Words), min(1, len(s.Words)-1))
		switch s.Words[0] {
		case "crash":
			fmt.Fprintln(os.Stderr, "out of memory")
			fmt.Print(answer[:9])
			os.Exit(5)
		case "skip":
			continue
		case "twice":
			answer += answer
		}
		fmt.Print(answer)
	}
	if habit == "fails at the end" {
		os.Exit(4)
	}
}

func config(t *testing.T, habit string, options Options) (c plugin.Config, starts func() int) {
	counter := filepath.Join(t.TempDir(), "$(starts); one argument")
	options.Command = []string{os.Args[0], "program", habit, counter}
	if options.Input == "" {
		options.Input = "jsonl"
	}
	c.Options, _ = json.Marshal(options)
	return c, func() int {
		dots, _ := os.ReadFile(counter)
		return len(dots)
	}
}

func open(t *testing.T, habit string, options Options) (*system, func() int) {
	t.Parallel()
	c, starts := config(t, habit, options)
	opened, err := Open(c)
	if err != nil {
		t.Fatal(err)
	}
	s := opened.(*system)
	t.Cleanup(func() {
		if s.running != nil {
			s.running.kill()
		}
	})
	return s, starts
}

// label sends one sentence for each word, and checks the answers if there are any.
func label(ctx context.Context, s *system, words ...string) error {
	request := plugin.Request{First: 10, Count: len(words)}
	for i, word := range words {
		request.Sentences = append(request.Sentences, srl.Sentence{Index: 10 + i, Length: 3, Words: []string{word, "ran", "far\naway"}})
	}
	reply, err := s.Label(ctx, request)
	for i := 0; i < len(words) && err == nil; i++ {
		if a := reply.Sentences[i]; a.Index != 10+i || a.ID != nil || a.Frame(1) == nil || a.Frames[0].Arguments[0].Label != "A0" {
			err = fmt.Errorf("answer %d is %+v", i, a)
		}
	}
	return err
}

func TestProgramIsKeptRunningWhereItCanBe(t *testing.T) {
	for _, test := range []struct {
		habit   string
		options Options
		starts  int
	}{
		{"streams", Options{}, 1},
		{"loads slowly", Options{}, 2},
		{"loads slowly", Options{Streams: new(true)}, 1},
		{"buffers", Options{}, 4},
		{"streams", Options{Streams: new(false)}, 4},
		{"props", Options{Input: "text", Format: "props"}, 1},
		{"props", Options{Input: "text"}, 2},
	} {
		t.Run(test.habit, func(t *testing.T) {
			s, starts := open(t, test.habit, test.options)
			if test.starts == 1 && test.options.Streams == nil {
				s.slowest = 10 * time.Second // or a busy machine would pass for a slow program
			}
			for _, size := range []int{2, 5000, 1, 3} { // 5,000 fill both pipes
				if err := label(t.Context(), s, slices.Repeat([]string{"We"}, size)...); err != nil {
					t.Fatal(err)
				}
			}
			if starts() != test.starts {
				t.Errorf("it was started %d times, want %d", starts(), test.starts)
			}
			if test.habit == "buffers" && s.patience(t.Context()) != 0 {
				t.Error("the adapter still waits for it to stream")
			}
		})
	}
}

func TestFailures(t *testing.T) {
	for _, test := range []struct{ habit, word, want string }{
		{"streams", "crash", "exit status 5"},
		{"streams", "skip", "2 answers for 3 sentences"},
		{"buffers", "twice", "more answers than the 3 sentences"},
		{"reverses", "We", "id 12 came where id 10 was due"},
		{"chats", "We", "its output:1"},
		{"fails at the end", "We", "exit status 4"},
	} {
		t.Run(test.want, func(t *testing.T) {
			s, _ := open(t, test.habit, Options{Streams: new(false)})
			if err := label(t.Context(), s, "We", test.word, "We"); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestNextBatchAfterACrash(t *testing.T) {
	s, _ := open(t, "streams", Options{})
	if err := label(t.Context(), s, "We", "crash"); err == nil {
		t.Error("the crash went unnoticed")
	}
	if err := label(t.Context(), s, "We"); err != nil {
		t.Error(err)
	}
}

func TestExtraAnswerNeverPassesForTheNext(t *testing.T) {
	s, _ := open(t, "streams", Options{})
	if label(t.Context(), s, "We", "twice") == nil && label(t.Context(), s, "We") == nil {
		t.Error("both batches passed")
	}
}

func TestDeadline(t *testing.T) {
	s, _ := open(t, "hangs", Options{})
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := label(ctx, s, "We"); err == nil || s.running != nil {
		t.Errorf("got %v, and it runs as %v", err, s.running)
	}
}

func TestBadOptions(t *testing.T) {
	for options, want := range map[string]string{
		`{}`:                                   "give its program",
		`{"command":["go version"]}`:           "no shell reads the command",
		`{"command":["go"],"format":"xml"}`:    `unknown format "xml"`,
		`{"command":["go"],"input":"senna"}`:   "a format that rolecall writes",
		`{"command":["go"],"needs":["roles"]}`: `unknown layer "roles"`,
	} {
		if _, err := Open(plugin.Config{Options: []byte(options)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", options, err)
		}
	}
}

func TestAsAPlugin(t *testing.T) {
	t.Parallel()
	command := plugin.Command{Args: []string{os.Args[0], "adapter"}}
	command.Config, _ = config(t, "streams", Options{Needs: []string{"trees"}})
	if needs := plugintest.Test(t, command, nil).Description.Needs; needs != srl.Words|srl.Trees {
		t.Errorf("it needs %v", needs)
	}
	sample := plugintest.Sample()
	sample[0].Words[0] = "crash"
	if report := plugintest.Check(t.Context(), command, sample).String(); !strings.Contains(report, "exit status 5") || !strings.Contains(report, "out of memory") {
		t.Error(report)
	}
}
