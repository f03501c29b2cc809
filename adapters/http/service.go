package http

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

const (
	maxResponse  = format.MaxLine // bytes
	maxRedirects = 5
)

var (
	errRedirect = errors.New("it redirects to another host, or without end; give the final address in the project file")
	errLongWait = errors.New("more than is left of the system's timeout; raise that, or try later")
	errTooLarge = fmt.Errorf("its answer is over the limit of %d MiB; send fewer sentences in a request", maxResponse>>20)
)

// A service posts to one URL, with retries, and keeps its secrets out of errors.
type service struct {
	secrets
	name   string // the URL without what may be secret
	url    string
	header http.Header
	client *retryablehttp.Client
}

func newService(options Options) (*service, error) {
	timeout, err := time.ParseDuration(options.RequestTimeout)
	if err != nil || timeout <= 0 {
		return nil, fmt.Errorf(`request_timeout: %q is not a duration such as "30s"`, options.RequestTimeout)
	}
	s := &service{header: http.Header{"Content-Type": {contentType(options)}}, client: retryablehttp.NewClient()}
	if options.TokenEnv != "" {
		if !variableName.MatchString(options.TokenEnv) {
			return nil, errors.New("token_env takes the name of a variable, such as MY_TOKEN, and not the token")
		}
		s.header.Set("Authorization", "Bearer "+s.variable(options.TokenEnv))
	}
	for name, value := range options.Headers {
		s.header.Set(name, s.expand(value))
		s.suspect(strings.Fields(value)...)
	}
	if s.url = s.expand(options.URL); s.missing != nil {
		return nil, fmt.Errorf("set the environment variable %s", strings.Join(s.missing, " and "))
	}
	address, err := url.Parse(s.url)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New(`give its address, as in http = "http://localhost:8000/predict"`)
	}
	s.suspectURL(address)
	s.name = s.hide(address.Scheme + "://" + address.Host + address.Path)

	c := s.client
	c.Logger, c.ErrorHandler, c.CheckRetry = nil, retryablehttp.PassthroughErrorHandler, shouldRetry
	c.RetryMax, c.RetryWaitMin = options.Retries, 250*time.Millisecond
	c.HTTPClient.Timeout, c.HTTPClient.CheckRedirect = timeout, stayOnHost
	c.HTTPClient.Transport.(*http.Transport).MaxIdleConnsPerHost = options.Concurrency
	return s, nil
}

func contentType(options Options) string {
	switch {
	case options.Input != "jsonl" && options.Input != "allennlp":
		return "text/plain; charset=utf-8"
	case options.Sentences > 1:
		return "application/x-ndjson"
	}
	return "application/json"
}

// stayOnHost keeps secrets and sentences from going anywhere that the user did not name.
func stayOnHost(next *http.Request, via []*http.Request) error {
	if first := via[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || len(via) > maxRedirects {
		return errRedirect
	}
	return nil
}

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if errors.Is(err, errRedirect) || errors.Is(err, errTooLarge) {
		return false, nil
	}
	retryAfter := retryablehttp.DefaultBackoff(0, 0, 0, response)
	if deadline, ok := ctx.Deadline(); ok && retryAfter > 0 && retryAfter > time.Until(deadline) {
		return false, fmt.Errorf("it asks for a wait of %v, %w", retryAfter.Round(time.Second), errLongWait)
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// post returns the body of a successful response.
func (s *service) post(ctx context.Context, input []byte) (body []byte, err error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, s.url, input)
	if err != nil {
		return nil, s.explain(err)
	}
	request.Header = s.header.Clone()
	// Reading here has a response that breaks off retried too.
	request.SetResponseHandler(func(response *http.Response) (err error) {
		if body, err = io.ReadAll(io.LimitReader(response.Body, maxResponse+1)); len(body) > maxResponse {
			return errTooLarge
		}
		return err
	})
	response, err := s.client.Do(request)
	if response != nil {
		defer response.Body.Close()
	}
	switch {
	case err != nil:
		return nil, s.explain(err)
	case response.StatusCode/100 == 2:
		return body, nil
	case body == nil: // the retries ran out
		body, _ = io.ReadAll(io.LimitReader(response.Body, maxResponse))
	}
	err = fmt.Errorf("status %d %s: %.200q", response.StatusCode, http.StatusText(response.StatusCode), s.hide(strings.TrimSpace(string(body))))
	if slices.Contains(blamesNoSentence, response.StatusCode) {
		return nil, plugin.Fatal(err)
	}
	return nil, err
}

var blamesNoSentence = []int{
	http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed,
	http.StatusUnsupportedMediaType, http.StatusTooManyRequests, http.StatusNotImplemented, http.StatusServiceUnavailable,
}

// explain rewrites the failure of a request, whose message has the whole URL.
func (s *service) explain(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	hidden := errors.New(s.hide(err.Error()))
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch operation, _ := errors.AsType[*net.OpError](err); {
	case operation != nil && operation.Op == "dial":
		return plugin.Fatal(fmt.Errorf("%w; check that the service is running", hidden))
	case untrusted || errors.Is(err, errRedirect) || errors.Is(err, errLongWait):
		return plugin.Fatal(hidden)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("no answer in %v; if it is only slow, raise its request_timeout", s.client.HTTPClient.Timeout)
	}
	return hidden
}
