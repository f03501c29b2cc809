// Package serve offers a running ensemble over HTTP.
package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"time"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/web"
)

// Limits on requests.
const (
	MaxBody    = 1 << 20 // bytes
	MaxPending = 512     // being read or waiting their turn; more are told to retry
)

type server struct {
	labeler          *host.Labeler
	logf             func(format string, args ...any)
	pending, working chan struct{}
}

// Serve answers requests until ctx is done, then gives those under way some time to finish.
func Serve(ctx context.Context, listener net.Listener, labeler *host.Labeler, drain time.Duration, logf func(format string, args ...any)) error {
	s := &server{labeler, logf, make(chan struct{}, MaxPending), make(chan struct{}, 2*runtime.GOMAXPROCS(0))}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/label", s.api(s.label))
	mux.HandleFunc("POST /predict", s.api(s.predict))
	mux.HandleFunc("POST /predict_batch", s.api(s.predictBatch))
	mux.HandleFunc("GET /health", s.api(s.health))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = web.Pages().ExecuteTemplate(w, "try.html", nil) // it fails only if the client is gone
	})
	handler := http.NewCrossOriginProtection().Handler(mux)
	if address, ok := listener.Addr().(*net.TCPAddr); ok && address.IP.IsLoopback() {
		handler = localNamesOnly(handler)
	}
	httpServer := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drain)
		defer cancel()
		return httpServer.Shutdown(draining)
	}
}

// localNamesOnly stops a web page from reaching a loopback server through a domain name of its own.
func localNamesOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := (&url.URL{Host: r.Host}).Hostname()
		if net.ParseIP(name) == nil && name != "localhost" && !strings.HasSuffix(name, ".localhost") {
			reply(w, nil, &failure{http.StatusForbidden, errors.New("this server answers only to localhost; have a proxy send that as the Host")})
			return
		}
		next.ServeHTTP(w, r)
	})
}

// A failure is an error with its HTTP status.
type failure struct {
	status int
	error
}

func badRequest(err error) error { return &failure{http.StatusBadRequest, err} }

// api reads a request's body and gives the endpoint its turn, within the limits.
func (s *server) api(endpoint func(r *http.Request, body []byte) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.pending <- struct{}{}:
			defer func() { <-s.pending }()
		default:
			w.Header().Set("Retry-After", "1")
			reply(w, nil, &failure{http.StatusServiceUnavailable, errors.New("too many requests at once; try again")})
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
		if errors.As(err, new(*http.MaxBytesError)) {
			reply(w, nil, &failure{http.StatusRequestEntityTooLarge, fmt.Errorf("the request is over the limit of %d bytes; send it in parts", MaxBody)})
			return
		} else if err != nil {
			reply(w, nil, badRequest(err))
			return
		}
		select {
		case s.working <- struct{}{}:
		case <-r.Context().Done():
			return
		}
		// Cancelling a call ends its plugin, and a client that hangs up must not do that to the others.
		result, err := endpoint(r.WithContext(context.WithoutCancel(r.Context())), body)
		<-s.working
		if err != nil && !errors.As(err, new(*failure)) {
			s.logf("%v", err) // it can quote a plugin's output, which is not for clients
			err = &failure{http.StatusBadGateway, errors.New("a system failed on this request; the server's log has the cause")}
		}
		reply(w, result, err)
	}
}

func reply(w http.ResponseWriter, result any, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if failed := (*failure)(nil); errors.As(err, &failed) {
		w.WriteHeader(failed.status)
		result = map[string]string{"error": err.Error()}
	}
	const slowestClient = time.Minute
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(slowestClient))
	_ = json.NewEncoder(w).Encode(result) // it fails only if the client is gone
}
