package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"

	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rolecall": func() { os.Exit(Main()) }, "faulty": faulty})
}

// faulty is a system that misbehaves, as its argument says, on the word in $ON. It logs each sentence to $LOG.
func faulty() {
	plugin.Serve(plugin.Func(plugin.Description{}, func(s srl.Sentence) ([]srl.Frame, error) {
		if log, err := os.OpenFile(os.Getenv("LOG"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
			fmt.Fprintln(log, s.Index, s.Annotated())
			log.Close()
		}
		if slices.Contains(s.Words, os.Getenv("ON")) {
			switch os.Args[1] {
			case "crash":
				fmt.Fprintln(os.Stderr, "my last words")
				os.Exit(3)
			case "hang":
				_ = os.WriteFile("hanging", nil, 0o600)
				time.Sleep(time.Hour)
			case "nonsense":
				s.Frames[0].Arguments = []srl.Argument{{Label: "A0", Span: srl.Span{End: 99}}}
			}
		}
		return s.Frames, nil
	}))
}

// Scripts start in a copy of examples/demo.
func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROLECALL_CACHE", filepath.Join(env.WorkDir, ".cache"))
			return os.CopyFS(env.WorkDir, os.DirFS(testenv.Path("examples/demo")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// windows saves a file as PowerShell does, with other spacing and spelling too.
			"windows": func(ts *testscript.TestScript, _ bool, args []string) {
				text := strings.NewReplacer("\n\n", "\r\n\r\n\r\n", "\n", " \r\n", "\t", "   ", "(A", "(ARG").Replace(ts.ReadFile(args[0]))
				encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.TrimSpace(text))
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(encoded), 0o600))
			},
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for range 3000 {
					if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
						return
					}
					time.Sleep(10 * time.Millisecond)
				}
				ts.Fatalf("%s never appeared", args[0])
			},
		},
	})
}

// The example for the CoNLL-2005 submissions runs once its files are there. The sample stands in for them.
func TestTheCoNLL2005Example(t *testing.T) {
	runInShell(t, map[string]string{"conll2005": `
cp '` + testenv.Path("examples/conll2005/rolecall.toml") + `' .
if rolecall scale --split test.wsj --split test.brown 2>missing; then exit 1; fi
test $(grep -c '^  ' missing) = 33
for split in devel test.wsj test.brown; do
	mkdir -p release/$split/props && rolecall convert -q dev.jsonl -o release/$split/props/$split.props.gz
done
for path in $(grep outputs/ missing); do cp outputs/eager.dev.props $path; done
rolecall scale --split test.wsj --split test.brown --rank listed --preset paper --methods svm,perceptron | grep 'test.brown *C10 *perceptron'`})
}

func TestStoredFilesStillOpen(t *testing.T) {
	versions, _ := filepath.Glob(testenv.Path("host/cli/testdata/stored/v*"))
	if len(versions) == 0 {
		t.Fatal("there are no stored files")
	}
	examples := map[string]string{}
	for _, dir := range versions {
		examples[filepath.Base(dir)] = fmt.Sprintf("sh -e '%s/open.sh' >got\ndiff got '%[1]s/expected.txt'", dir)
	}
	runInShell(t, examples)
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

// runInShell runs each named piece of shell as a script of its own.
func runInShell(t *testing.T, examples map[string]string) {
	dir := t.TempDir()
	for name, example := range examples {
		if err := os.WriteFile(filepath.Join(dir, name+".txtar"), []byte("exec sh -e example.sh\n-- example.sh --\n"+example+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runScripts(t, dir)
}

func TestEveryCommandsExampleRuns(t *testing.T) {
	examples := map[string]string{}
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		switch name := strings.ReplaceAll(command.CommandPath(), " ", "-"); {
		case command.Example == "":
			t.Errorf("%s has no example", name)
		case command.Name() == "serve":
			examples[name] = command.Example + " 2>log & until grep -q listening log; do kill -0 $!; sleep 0.1; done; kill $!; wait $!"
		case strings.HasPrefix(name, "rolecall-data"):
			upstream := testenv.Path("../shared/data/upstream")
			if _, err := os.Stat(upstream); err == nil && !command.HasSubCommands() {
				examples[name] = "for f in '" + upstream + "'/*.tar.gz; do tar xzf \"$f\"; done\n" + command.Example + "\ntest -s data/ewt/dev.jsonl.gz"
			}
		default:
			examples[name] = command.Example
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(new(app).root())
	runInShell(t, examples)
}

var (
	shellBlock   = regexp.MustCompile("(?s)```sh\n(.*?)```")
	flagMention  = regexp.MustCompile("`(--[a-z][a-z-]*)")
	manualPages  = []string{"README.md", "docs/combine.md", "docs/scale.md", "docs/label.md", "docs/commands.md", "examples/demo/README.md", "examples/top-k/README.md", "examples/c2-to-c10/README.md"}
	runsRolecall = regexp.MustCompile(`^(bin/)?rolecall `)
)

// The manual's blocks that start with a rolecall command run, in order, on the sample project.
func TestTheManualsExamplesRun(t *testing.T) {
	examples, flags := map[string]string{}, map[string]bool{"--help": true, "--version": true}
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		for _, match := range regexp.MustCompile(`--[a-z-]+`).FindAllString(command.UsageString(), -1) {
			flags[match] = true
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(new(app).root())
	for _, page := range manualPages {
		text, err := os.ReadFile(testenv.Path(page))
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			if runsRolecall.MatchString(block[1]) {
				examples[strings.ReplaceAll(page, "/", "-")] += strings.NewReplacer("bin/rolecall", "rolecall", "examples/demo/", "", "../demo/", "").Replace(block[1])
			}
		}
		for _, mention := range flagMention.FindAllStringSubmatch(string(text), -1) {
			if !flags[mention[1]] {
				t.Errorf("%s mentions %s, which no command has", page, mention[1])
			}
		}
	}
	runInShell(t, examples)
}
