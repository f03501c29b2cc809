// Package member supervises the processes of one system: it starts them,
// restarts them, finds the sentence that breaks them, and caches their answers.
package member

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"

	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// A Launcher returns the command line that serves a built-in model or adapter.
type Launcher func(builtin string) ([]string, error)

// Options apply to all the members of a run.
type Options struct {
	Launcher Launcher
	Logger   hclog.Logger
	Note     func(message string) // must be safe from any goroutine
	Rolesets string
	Record   bool   // a system abstains on a sentence that it fails on, in place of failing the run
	CacheDir string // empty for no cache
	Refresh  bool   // recompute cached answers
}

// A Member is a running system. Its methods are safe for concurrent use.
type Member struct {
	plugin.Description
	Name   string
	Trains bool

	system  project.System
	options Options
	command plugin.Command
	cache   *cache

	idle     chan *worker
	workers  []*worker
	failures atomic.Int64 // sentences in a row
	restart  sync.Once    // for the note
}

// A worker is a place for one process, which is started when first needed.
type worker struct{ client *plugin.Client }

// Start launches a system's first process.
func Start(ctx context.Context, system project.System, options Options) (*Member, error) {
	command, err := Command(system, options)
	if err != nil {
		return nil, err
	}
	client, err := plugin.Launch(ctx, command)
	if err != nil {
		return nil, err
	}
	m := &Member{Description: client.Description, Trains: client.Trains, Name: system.Name, system: system, options: options, command: command}
	m.idle = make(chan *worker, cmp.Or(system.Workers, 1))
	for range cap(m.idle) {
		m.workers = append(m.workers, &worker{client})
		m.idle <- m.workers[len(m.workers)-1]
		client = nil
	}
	if m.cache, err = openCache(m); err != nil {
		m.Close()
		return nil, &plugin.Error{System: m.Name, Err: err}
	}
	return m, nil
}

// Replays reports whether the system is a saved output.
func (m *Member) Replays() bool { return m.system.Replay != "" }

// Source names the system for a message about its answers: by its file, if it is replayed.
func (m *Member) Source(split string) string {
	if m.Replays() {
		return project.ForSplit(m.system.Replay, split)
	}
	return "system " + m.Name
}

// With lends call a running process, and arranges a restart if that dies.
func (m *Member) With(ctx context.Context, call func(*plugin.Client) error) (err error) {
	var w *worker
	select {
	case w = <-m.idle:
		defer func() { m.idle <- w }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	var failure *plugin.Error
	if w.client == nil {
		if w.client, err = plugin.Launch(ctx, m.command); err != nil {
			if ctx.Err() == nil && errors.As(err, &failure) {
				failure.Fatal = true
			}
			return err
		}
	}
	if err = call(w.client); err != nil && (ctx.Err() != nil || !errors.As(err, &failure) || failure.Dead) {
		w.client.Close()
		w.client = nil
	}
	return err
}

// Close waits for calls under way, and ends the processes.
func (m *Member) Close() {
	var closing sync.WaitGroup
	for range m.workers {
		if w := <-m.idle; w.client != nil {
			closing.Go(w.client.Close)
		}
	}
	m.workers = nil
	closing.Wait()
}
