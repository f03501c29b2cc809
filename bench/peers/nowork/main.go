// Nowork is a system that does no work: a plugin, or with the argument "http",
// a JSON Lines service that prints its address.
package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func label(s srl.Sentence) ([]srl.Frame, error) { return s.Frames, nil }

func main() {
	if len(os.Args) == 1 {
		plugin.Serve(plugin.Func(plugin.Description{}, label))
		return
	}
	fmt.Println(httptest.NewServer(http.HandlerFunc(answer)).Listener.Addr())
	select {}
}

// answer leaves the words out of its reply, as the plugin does.
func answer(w http.ResponseWriter, r *http.Request) {
	reader, _ := format.NewReader(r.Body, "request", format.Options{Format: "jsonl"})
	var body bytes.Buffer
	writer := format.JSONL.NewWriter(&body)
	for s, err := reader.Read(); err == nil; s, err = reader.Read() {
		frames, _ := label(s)
		_ = writer.Write(&srl.Sentence{Length: s.Length, Frames: frames}) // the benchmark counts the answers
	}
	_, _ = body.WriteTo(w)
}
