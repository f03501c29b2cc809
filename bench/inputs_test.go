//go:build unix

package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var h host.Host

func TestMain(m *testing.M) {
	h.Launcher = builtin.Main()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A shape makes an input of some size or kind from a real file.
type shape struct {
	name      string
	sentences int // only the first so many, if not 0
	join      int // sentences joined into each, if not 0
	copies    int
	extension string
}

var (
	oneSentence = shape{name: "one-sentence", sentences: 1, copies: 1, extension: ".props"}
	usual       = shape{name: "corpus", copies: 1, extension: ".props"}
	tenTimes    = shape{name: "corpus-x10", copies: 10, extension: ".props"}
	fiftyTimes  = shape{name: "corpus-x50", copies: 50, extension: ".props"}
	long        = shape{name: "long-sentences-x10", join: 12, copies: 10, extension: ".props"}
	asJSON      = shape{name: "jsonl-x10", copies: 10, extension: ".jsonl"}
)

func (s shape) as(extension string) shape {
	s.extension = extension
	return s
}

// write makes the input from a file, under a name without its extension.
func (s shape) write(name, source string) string {
	sentences := must(format.ReadFile(source, format.Options{}))
	if s.sentences > 0 {
		sentences = sentences[:s.sentences]
	}
	var text []byte
	for group := range slices.Chunk(sentences, max(s.join, 1)) {
		if s.join > 0 {
			group[0] = srl.Concatenate(group)
		}
		text = must(format.ForPath(s.extension).Append(text, &group[0]))
	}
	return repeat(name+s.extension, text, s.copies)
}

func repeat(path string, text []byte, copies int) string {
	file := must(os.Create(path))
	defer file.Close()
	for range copies {
		must(file.Write(text))
	}
	return path
}

func ewtProject(tb testing.TB, name string) *project.Project {
	return must(project.Load(shareddata.Path(tb, "ewt", name)))
}

// outputs makes the input of so many systems. Past the ten real ones, they repeat.
func (s shape) outputs(b *testing.B, count int) (paths []string) {
	dir, systems := b.TempDir(), ewtProject(b, map[string]string{".props": "props.toml", ".jsonl": "probs.toml"}[s.extension]).Systems
	for i := range count {
		system := systems[i%len(systems)]
		if i >= len(systems) {
			system.Name += fmt.Sprint("-", i)
		}
		paths = append(paths, s.write(filepath.Join(dir, system.Name), project.ForSplit(system.Replay, "test")))
	}
	return paths
}

// loadData runs a project's systems on a split, and returns the pools of its best k.
func loadData(tb testing.TB, p *project.Project, split string, members ...string) ([]pool.Row, *combine.Data) {
	team := must(h.Start(tb.Context(), p, split))
	defer team.Close()
	rows := must(h.Load(tb.Context(), team, split))
	if members == nil {
		members = p.Names()
	}
	return rows, must(combine.NewData(must(h.Design(p, p.Names(), rows, host.Source{})).Rows(), p.Names(), members, 1))
}

// command runs a program with its output discarded, and returns its own peak memory in MB, on Linux.
func command(tb testing.TB, program string, args ...string) (peak float64) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), program, args...)
	cmd.Stderr = &stderr
	must(0, cmd.Start())
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	// The kernel's total at exit would count this process's memory too, so it is sampled.
	for ticks := time.Tick(20 * time.Millisecond); ; {
		select {
		case err := <-ended:
			if err != nil {
				tb.Errorf("%s %v: %v: %s", program, args, err, &stderr)
			}
			return peak
		case <-ticks:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			var kilobytes float64
			if _, line, found := bytes.Cut(status, []byte("VmHWM:")); found {
				must(fmt.Sscan(string(line), &kilobytes))
			}
			peak = max(peak, kilobytes/1024)
		}
	}
}

// race times a rolecall command, and reports it against a peer's time.
func race(b *testing.B, rolecall testenv.Rolecall, peer time.Duration, args ...string) {
	var memory float64
	testenv.Report(b, testenv.Time(func() { memory = command(b, string(rolecall), args...) }), peer)
	b.ReportMetric(memory, "peak-MB")
}
