package http

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

const secret = "sk-live-4f9a+7c1e/5d20b6e8c3a1f47d9e02b5c8a6f13d7e90b4"

// The test binary runs itself as the adapter, so that errors are seen as the host sees them.
func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != "adapter" {
		os.Exit(m.Run())
	}
	plugin.Serve(Open)
}

type table = map[string]any

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// label sends count sentences such as "w7 ran".
func label(ctx context.Context, options table, count int) ([]srl.Sentence, error) {
	encoded, _ := json.Marshal(options)
	client, err := plugin.Launch(ctx, plugin.Command{Args: []string{os.Args[0], "adapter"}, Env: []string{"KEY=" + secret}, Config: plugin.Config{Options: encoded}})
	if err != nil {
		return nil, err
	}
	defer client.Close()
	request := plugin.Request{First: 5, Count: count}
	for i := range count {
		request.Sentences = append(request.Sentences, srl.Sentence{Index: 5 + i, Length: 2, Words: []string{fmt.Sprint("w", i), "ran"}, Frames: []srl.Frame{{Predicate: 1}}})
	}
	reply, err := client.Label(ctx, request)
	return reply.Sentences, err
}

// answer labels each sentence's first word with itself, in indented JSON.
func answer(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	for line := range strings.Lines(string(body)) {
		var s struct {
			Words  []string
			Frames []table
		}
		_ = json.Unmarshal([]byte(line), &s)
		s.Frames[0]["arguments"] = []table{{"label": s.Words[0], "start": 0, "end": 1}}
		indented, _ := json.MarshalIndent(table{"words": s.Words, "frames": s.Frames}, "", "  ")
		fmt.Fprintf(w, "%s\n", indented)
	}
}

func TestConcurrencyIsBoundedAndOrderKept(t *testing.T) {
	for _, sentences := range []int{1, 3} {
		var running, requests atomic.Int32
		full := make(chan struct{})
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if running.Add(1) > 3 {
				t.Error("more than 3 requests at once")
			}
			if requests.Add(1) == 3 {
				close(full)
			}
			<-full
			time.Sleep(5 * time.Millisecond)
			running.Add(-1)
			answer(w, r)
		})
		answers, err := label(t.Context(), table{"url": url, "concurrency": 3, "sentences": sentences}, 20)
		if err != nil || int(requests.Load()) != (20+sentences-1)/sentences {
			t.Fatalf("after %d requests: %v", requests.Load(), err)
		}
		for i, a := range answers {
			if got := a.Frames[0].Arguments[0].Label; string(got) != fmt.Sprint("w", i) {
				t.Errorf("sentence %d got %s", i, got)
			}
		}
	}
}

func TestAllenNLP(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); string(body) != `{"sentence":"w0 ran"}`+"\n" || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("it was sent %s with %v", body, r.Header)
		}
		fmt.Fprint(w, `{"verbs":[{"verb":"ran","tags":["B-ARG0","I-ARG0","B-V"]}],"words":["w","0","ran"]}`)
	})
	answers, err := label(t.Context(), table{"url": url + "/predict", "format": "allennlp"}, 1)
	if err != nil {
		t.Fatal(err)
	}
	if a := answers[0]; !slices.Equal(a.Words, []string{"w", "0", "ran"}) || a.Frame(2).Arguments[0].Span != (srl.Span{End: 2}) {
		t.Errorf("got %+v", a)
	}
}

func TestRetriesHonourRetryAfter(t *testing.T) {
	t.Parallel()
	times := make(chan time.Time, 9)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch times <- time.Now(); len(times) {
		case 1:
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		case 2:
			w.Header().Set("Content-Length", "999") // and it breaks off
		default:
			answer(w, r)
		}
	})
	if _, err := label(t.Context(), table{"url": url}, 1); err != nil || len(times) != 3 {
		t.Fatalf("after %d requests: %v", len(times), err)
	}
	if first, second := <-times, <-times; second.Sub(first) < time.Second {
		t.Errorf("it came back after %v", second.Sub(first))
	}
}

func TestFailuresAreBoundedAndShowNoSecret(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, strings.Repeat(" .", 80)+r.Header.Get("Authorization")+r.URL.RawQuery, code)
		}
	}
	says := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
	}
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed to another server") })
	for _, test := range []struct {
		want     string
		handler  http.HandlerFunc
		requests int32
		fatal    bool
	}{
		{"status 401 Unauthorized", status(401), 1, true},
		{"status 422", status(422), 1, false},
		{"Bearer ***", status(500), 2, false},
		{"status 503", status(503), 2, true},
		{"redirects to another host", http.RedirectHandler(elsewhere+"?"+secret, http.StatusTemporaryRedirect).ServeHTTP, 1, true},
		{"without end", http.RedirectHandler("/again", http.StatusTemporaryRedirect).ServeHTTP, maxRedirects + 1, true},
		{"a wait of 1h0m0s", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusServiceUnavailable)
		}, 1, true},
		{"raise its request_timeout", func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}, 2, false},
		{"limit of 16 MiB", says(strings.Repeat("x", maxResponse+1)), 1, false},
		{"its answer:1", says(`{"words":"` + secret + `"}`), 1, false},
		{"2 answers for 1 sentences", says(strings.Repeat(`{"length":2,"frames":[]}`+"\n", 9)), 1, false},
		{"id 99 came where id 5 was due", says(`{"id":99,"length":2,"frames":[]}`), 1, false},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			var requests atomic.Int32
			url := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1); r.Header.Get("Authorization") != "Bearer "+secret || r.Header.Get("X-Key") != "key "+secret {
					t.Errorf("it was sent %v", r.Header)
				}
				test.handler(w, r)
			})
			_, err := label(t.Context(), table{
				"url": url + "/?key=${KEY}", "token_env": "KEY", "headers": table{"X-Key": "key ${KEY}"}, "retries": 1, "request_timeout": "1500ms",
			}, 1)
			expectFailure(t, err, test.want, test.fatal)
			if requests.Load() != test.requests {
				t.Errorf("it made %d requests", requests.Load())
			}
		})
	}
}

func expectFailure(t *testing.T, err error, want string, fatal bool) {
	t.Helper()
	failure, ok := err.(*plugin.Error) //nolint:errorlint // The client returns it bare.
	if !ok || failure.Fatal != fatal || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret[:7]) {
		t.Errorf("want %q and fatal %v, got %#v: %v", want, fatal, err, err)
	}
}

func TestServiceIsDown(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	_, err := label(t.Context(), table{"url": strings.Replace(server.URL, "//", "//me:sk-live-literal@", 1) + "?key=sk-live", "retries": 0}, 1)
	expectFailure(t, err, "check that the service is running", true)
}

func TestBadOptions(t *testing.T) {
	for options, want := range map[string]string{
		`{"url":"localhost:8000"}`:                                "give its address",
		`{"url":"http://localhost","token_env":"ROLECALL_UNSET"}`: "set the environment variable ROLECALL_UNSET",
		`{"url":"http://localhost","token_env":"sk-live-pasted"}`: "the name of a variable",
		`{"url":"http://localhost","concurrency":0}`:              "at least 1",
		`{"url":"http://localhost","request_timeout":"soon"}`:     "not a duration",
		`{"format":"allennlp","sentences":2}`:                     "one sentence a request",
	} {
		if _, err := Open(plugin.Config{Options: []byte(options)}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sk-live") {
			t.Errorf("%s: got %v", options, err)
		}
	}
}
