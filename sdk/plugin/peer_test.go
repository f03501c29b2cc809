package plugin_test

import (
	"bufio"
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func BenchmarkPeerProtocolGo(b *testing.B) {
	program := filepath.Join(b.TempDir(), "nowork.exe")
	if printed, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, testenv.Path("bench/peers/nowork")).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, printed)
	}
	compareWithHTTP(b, program)
}

func BenchmarkPeerProtocolPython(b *testing.B) {
	compareWithHTTP(b, testenv.Python(b, "rolecall"), testenv.Path("bench/peers/no_work.py"))
}

// compareWithHTTP sends the same batches to one function that does no work,
// served as a plugin and as JSON Lines over a kept-alive HTTP connection. Both
// times run from sentences in the host to checked answers in the host.
func compareWithHTTP(b *testing.B, args ...string) {
	const batchSize = 256
	sentences, err := format.ReadFile(shareddata.Path(b, "ewt/dev.jsonl.gz"), format.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for i := range sentences {
		sentences[i] = sentences[i].Only(srl.Words | srl.Targets)
	}
	client, err := plugin.Launch(b.Context(), plugin.Command{Args: args})
	if err != nil {
		b.Fatal(err)
	}
	defer client.Close()
	url := startService(b, args)

	const passes = 20 // one is over too soon to time
	timeAll := func(label func(batch []srl.Sentence) ([]srl.Sentence, error)) time.Duration {
		return testenv.Time(func() {
			for range passes {
				for batch := range slices.Chunk(sentences, batchSize) {
					if answers, err := label(batch); err != nil || len(answers) != len(batch) || len(answers[0].Frames) != len(batch[0].Frames) {
						b.Fatalf("%d answers for %d sentences: %v", len(answers), len(batch), err)
					}
				}
			}
		})
	}
	ours := timeAll(func(batch []srl.Sentence) ([]srl.Sentence, error) {
		reply, err := client.Label(b.Context(), plugin.Request{First: batch[0].Index, Count: len(batch), Sentences: batch})
		return reply.Sentences, err
	})
	testenv.Report(b, ours, timeAll(func(batch []srl.Sentence) ([]srl.Sentence, error) { return post(url, batch) }))
	b.ReportMetric(float64(passes*len(sentences))/ours.Seconds(), "sentences/s")
}

func startService(b *testing.B, args []string) (url string) {
	service := exec.CommandContext(b.Context(), args[0], append(args[1:], "http")...)
	service.Stderr = os.Stderr
	stdout, err := service.StdoutPipe()
	if err == nil {
		err = service.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = service.Wait() })
	address, _ := bufio.NewReader(stdout).ReadString('\n')
	return "http://" + strings.TrimSpace(address)
}

func post(url string, batch []srl.Sentence) ([]srl.Sentence, error) {
	var body bytes.Buffer
	writer := format.JSONL.NewWriter(&body)
	for i := range batch {
		if err := writer.Write(&batch[i]); err != nil {
			return nil, err
		}
	}
	response, err := http.Post(url, "application/x-ndjson", &body) //nolint:noctx // The service ends with the benchmark.
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reader, err := format.NewReader(response.Body, url, format.Options{Format: "jsonl"})
	if err != nil {
		return nil, err
	}
	return reader.ReadBatch(len(batch) + 1) // to the end, so that the connection is kept
}
