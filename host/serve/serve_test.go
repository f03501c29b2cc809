package serve_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/host/internal/sample"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/host/serve"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

var h host.Host

// The test binary is also a system that finds nothing, and dies once it has seen 40 sentences.
func TestMain(m *testing.M) {
	if h.Launcher = builtin.Main(); os.Args[len(os.Args)-1] == "short-lived" {
		seen := 0
		plugin.Serve(plugin.Func(plugin.Description{}, func(srl.Sentence) ([]srl.Frame, error) {
			if seen++; seen > 40 {
				os.Exit(1)
			}
			return nil, nil
		}))
		return
	}
	os.Exit(m.Run())
}

func start(t *testing.T) string {
	t.Helper()
	p := &project.Project{Systems: []project.System{{Name: "model3", Builtin: "model3"}, {Name: "frail", Plugin: []string{os.Args[0], "short-lived"}}}}
	labeler, err := h.NewLabeler(t.Context(), host.Job{Project: p})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- serve.Serve(ctx, listener, labeler, time.Minute, t.Logf) }()
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		if stop(); <-ended != nil {
			t.Error("the server did not drain")
		}
		labeler.Close()
	})
	return "http://" + listener.Addr().String()
}

func post(t *testing.T, url, body, hostName string) (int, string) {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	request.Host = hostName
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	reply, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(reply)
}

func TestEndpoints(t *testing.T) {
	url := start(t)
	for _, c := range []struct {
		path, body, host string
		status           int
		want             string
	}{
		{"/predict", `{"sentence":"Dogs chase cats. We saw it."}`, "", 200, `"tags":["O","O","O","O","B-ARG0","B-V","B-ARG1","O"]`},
		{"/predict_batch", `[{"sentence":""},{"sentence":"Hello"}]`, "", 200, `"words":["Hello"]`},
		{"/v1/label", `[{"id":7,"words":["We","saw","it"],"frames":[{"predicate":1}]}]`, "", 200, `{"id":7,`},
		{"/v1/label?members", `{"sentences":[{"text":"We saw it."}]}`, "", 200, `"model3":[{`},
		{"/predict", `{"text":"x"}`, "", 400, "sentence"},
		{"/v1/label", `{"length":3}`, "", 400, "needs"},
		{"/v1/label", strings.Repeat(" ", serve.MaxBody+1), "", 413, "limit"},
		{"/v1/label", `{"text":"x"}`, "rebound.example", 403, "localhost"},
	} {
		if status, reply := post(t, url+c.path, c.body, c.host); status != c.status || !strings.Contains(reply, c.want) {
			t.Errorf("%s %.60s: %d %s", c.path, c.body, status, reply)
		}
	}
}

func TestClientsGetTheirOwnAnswersWhileAPluginKeepsDying(t *testing.T) {
	url := start(t)
	var clients sync.WaitGroup
	for client := range 50 {
		clients.Go(func() {
			for turn := range 4 {
				number := fmt.Sprint(1000*client + turn)
				status, reply := post(t, url+"/predict", `{"sentence":"We sold `+number+` boats."}`, "")
				var prediction struct {
					Verbs []struct{ Description string }
				}
				if json.Unmarshal([]byte(reply), &prediction) != nil || len(prediction.Verbs) == 0 || !strings.Contains(prediction.Verbs[0].Description, " "+number+" boats]") {
					t.Errorf("%s: %d %s", number, status, reply)
				}
			}
		})
	}
	clients.Wait()
}

func TestThePageKeepsTypedTextAsText(t *testing.T) {
	evaluate := sample.Browse(t, start(t))
	got := evaluate(`
		document.getElementById("text").value = "We sold <img src=x onerror=alert(1)> boats.";
		document.getElementById("label").click();
		const frames = document.getElementById("frames");
		while (!frames.textContent.includes("boats")) await new Promise(wake => setTimeout(wake, 20));
		return [frames.querySelectorAll("img").length, frames.textContent.includes("onerror"), frames.querySelector(".who.main").textContent, frames.textContent.includes("model3")];`)
	if got != "0,true,the ensemble,true" {
		t.Error(got)
	}
}
