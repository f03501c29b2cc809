// Package host is rolecall as a Go library: it scores files, combines systems,
// trains combiners and labels text. The commands are thin shells around it.
//
// Adapters and built-in models run as subprocesses of the calling program,
// which opts in with one call at the top of main:
//
//	h := host.Host{Launcher: builtin.Main()}
package host

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/hashicorp/go-hclog"

	"github.com/rolecall-srl/rolecall/host/gather"
	"github.com/rolecall-srl/rolecall/host/member"
	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/internal/infer"
)

// A Host says how to run systems and whom to tell about it. Every field is optional.
type Host struct {
	Launcher member.Launcher // without one, only plugin systems can run
	Solver   string          // "native", the default, or "lpsolve"
	Record   bool            // a system abstains on a sentence that it fails on, in place of failing the run
	CacheDir string          // where to keep the answers of systems that allow it
	Refresh  bool            // recompute those answers

	// These may be called from any goroutine. A total of 0 is unknown.
	Logger   hclog.Logger
	Note     func(message string)
	Progress func(stage string, done, total int)
}

// version is set when a release is linked.
var version string

// Version names this release.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	} else if version == "" {
		return "devel"
	}
	return version
}

// Notef passes a note to the user.
func (h *Host) Notef(format string, args ...any) {
	if h.Note != nil {
		h.Note(fmt.Sprintf(format, args...))
	}
}

// Step reports progress.
func (h *Host) Step(stage string, done, total int) {
	if h.Progress != nil {
		h.Progress(stage, done, total)
	}
}

func (h *Host) memberOptions(p *project.Project) member.Options {
	return member.Options{
		Launcher: h.Launcher, Logger: h.Logger, Record: h.Record, CacheDir: h.CacheDir, Refresh: h.Refresh, Rolesets: p.Rolesets,
		Note: func(message string) { h.Notef("%s", message) },
	}
}

// Start checks the files of some splits, and launches a project's systems.
func (h *Host) Start(ctx context.Context, p *project.Project, splits ...string) (*gather.Team, error) {
	if err := p.CheckFiles(splits...); err != nil {
		return nil, err
	}
	if _, err := infer.NewSolver(h.Solver); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(p.Systems, func(s project.System) bool { return s.Builtin != "" && s.Model == "" }) {
		p = withSyntax(p) // shipped models go with the shipped syntax
	}
	return gather.Start(ctx, p, h.memberOptions(p))
}

// withSyntax returns a copy of a project that has a syntax plugin: its own, or else the shipped one.
func withSyntax(p *project.Project) *project.Project {
	copied := *p
	copied.Syntax = cmp.Or(p.Syntax, &project.System{Name: "syntax", Builtin: "syntax"})
	return &copied
}

// NewSolver returns the host's solver for one goroutine. Start has checked its name.
func (h *Host) NewSolver() infer.Solver {
	solver, _ := infer.NewSolver(h.Solver)
	return solver
}
