package sample

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Browse opens a page in headless Chromium and returns a function that runs
// JavaScript there. The test fails on a console error, an exception, or a
// request for anything outside the page's own address.
func Browse(t *testing.T, url string) func(script string) string {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("this test needs chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	limited, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	allocator, closeBrowser := chromedp.NewExecAllocator(limited, options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	var mu sync.Mutex
	var faults []any
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		stop()
		if mu.Lock(); faults != nil {
			t.Errorf("in the browser: %+v", faults)
		}
		mu.Unlock()
	})
	err = chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, event.ExceptionDetails.Exception)
		case *runtime.EventConsoleAPICalled:
			faults = append(faults, event.Args)
		case *network.EventRequestWillBeSent:
			if address := event.Request.URL; !strings.HasPrefix(address, url) && !strings.HasPrefix(address, "data:") {
				faults = append(faults, address)
			}
		}
	})
	if err := errors.Join(err, chromedp.Do(ctx, chromedp.Navigate(url))); err != nil {
		t.Fatal(err)
	}
	return func(script string) string {
		t.Helper()
		result, err := chromedp.Run(ctx, chromedp.Evaluate[string]("(async () => {"+script+"})().then(String)", chromedp.EvalAwaitPromise))
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}
