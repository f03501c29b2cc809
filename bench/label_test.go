//go:build unix

package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/internal/parallel"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/internal/testenv"
	"github.com/rolecall-srl/rolecall/sdk/format"
)

// paragraphs are the test split's sentences as raw text, five at a time.
func paragraphs(b *testing.B) (paragraphs []string) {
	attach := strings.NewReplacer(" .", ".", " ,", ",", " ?", "?", " !", "!", " n't", "n't", " 's", "'s")
	for group := range slices.Chunk(must(format.ReadFile(shareddata.Path(b, "ewt/test.jsonl.gz"), format.Options{})), 5) {
		var words []string
		for _, s := range group {
			words = append(words, s.Words...)
		}
		paragraphs = append(paragraphs, attach.Replace(strings.Join(words, " ")))
	}
	return paragraphs
}

// spaCy only tags and parses, and its time leaves out loading. Our command's time covers everything.
func BenchmarkPeerSpacy(b *testing.B) {
	python := os.Getenv("SPACY_PYTHON")
	if python == "" {
		b.Skip("set SPACY_PYTHON to a Python that has en_core_web_md")
	}
	rolecall, dir, all := testenv.Build(b), b.TempDir(), paragraphs(b)
	text, script := []byte(strings.Join(all, "\n\n")+"\n\n"), testenv.Path("bench/peers/spacy_parser.py")
	spacy := func(path string) time.Duration {
		return must(time.ParseDuration(strings.TrimSpace(string(must(exec.CommandContext(b.Context(), python, script, path).Output())))))
	}
	b.Run("one-sentence-cold", func(b *testing.B) {
		path := repeat(filepath.Join(dir, "one"), []byte("The committee rejected the plan on Monday."), 1)
		race(b, rolecall, testenv.Time(func() { spacy(path) }), "label", path) // here both sides load
	})
	corpus, large := repeat(filepath.Join(dir, "corpus"), text, 1), repeat(filepath.Join(dir, "large"), text, 10)
	onCorpus, onLarge := spacy(corpus), spacy(large)
	b.Run("corpus", func(b *testing.B) { race(b, rolecall, onCorpus, "label", "--format", "jsonl", corpus) })
	b.Run("corpus-x10", func(b *testing.B) { race(b, rolecall, onLarge, "label", "--format", "jsonl", large) })
	b.Run("corpus-x10/neural", func(b *testing.B) { race(b, rolecall, onLarge, "label", "--neural", "--format", "jsonl", large) })
	b.Run("corpus-x50", func(b *testing.B) {
		race(b, rolecall, 5*onLarge, "label", "--format", "jsonl", repeat(filepath.Join(dir, "huge"), text, 50))
	})
	b.Run("corpus/library", func(b *testing.B) {
		combiner := must(builtin.Combiner())
		labeler := must(h.NewLabeler(b.Context(), host.Job{Project: host.ShippedProject(combiner), Model: combiner}))
		defer labeler.Close()
		testenv.Report(b, testenv.Time(func() {
			must(0, labeler.Stream(b.Context(), host.Passages(bytes.NewReader(text), "", false), func([]host.Answer) error { return nil }))
		}), onCorpus)
	})
	b.Run("corpus/http", func(b *testing.B) {
		url, _ := startServer(b, rolecall)
		batches := slices.Collect(slices.Chunk(all, 32))
		testenv.Report(b, testenv.Time(func() {
			parallel.For(len(batches), func(i int) { must(post(url+"/v1/label", map[string]string{"text": strings.Join(batches[i], "\n\n")})) })
		}), onCorpus)
	})
}

func startServer(b *testing.B, rolecall testenv.Rolecall) (url string, pid int) {
	server := exec.CommandContext(b.Context(), string(rolecall), "serve", "--port", "0")
	log := bufio.NewReader(must(server.StderrPipe()))
	must(0, server.Start())
	b.Cleanup(func() { _ = server.Wait() })
	return strings.Fields(must(log.ReadString('\n')))[2], server.Process.Pid
}

var client = &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

func post(url string, request any) (string, error) {
	response, err := client.Post(url, "application/json", bytes.NewReader(must(json.Marshal(request)))) //nolint:noctx // The client has a timeout.
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, reply)
	}
	return string(reply), err
}

// 200 clients for a minute, with a plugin killed midway. The baseline is one client at a time, whose answers are the right ones.
func BenchmarkPeerServeUnderLoad(b *testing.B) {
	const clients, length = 200, time.Minute
	url, pid := startServer(b, testenv.Build(b))
	texts, wanted := paragraphs(b), []string{}
	start := time.Now()
	for _, text := range texts {
		wanted = append(wanted, must(post(url+"/predict", map[string]string{"sentence": text})))
	}
	alone := time.Since(start) / time.Duration(len(texts))
	var answered atomic.Int64
	var running sync.WaitGroup
	for first := range clients {
		running.Go(func() {
			for i, end := first, time.Now().Add(length); time.Now().Before(end) && !b.Failed(); i = (i + 7) % len(texts) {
				if reply, err := post(url+"/predict", map[string]string{"sentence": texts[i]}); err != nil || reply != wanted[i] {
					b.Errorf("a wrong answer: %v %s", err, reply)
				}
				answered.Add(1)
			}
		})
	}
	number := func(program string, args ...string) (n int) {
		must(fmt.Sscan(string(must(exec.CommandContext(b.Context(), program, args...).Output())), &n))
		return n
	}
	time.Sleep(length / 2)
	b.ReportMetric(float64(number("ps", "-o", "rss=", "-p", fmt.Sprint(pid)))/1024, "midway-MB")
	must(0, syscall.Kill(number("pgrep", "-P", fmt.Sprint(pid), "-f", "model3"), syscall.SIGKILL))
	running.Wait()
	b.ReportMetric(float64(number("ps", "-o", "rss=", "-p", fmt.Sprint(pid)))/1024, "final-MB")
	b.ReportMetric(float64(answered.Load()), "requests")
	testenv.Report(b, length/time.Duration(answered.Load()), alone)
}
