package plugintest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// A Report is what the suite found.
type Report struct {
	System      string             `json:"system"`
	Description plugin.Description `json:"-"`
	Findings    []Finding          `json:"findings"`
	Start       time.Duration      `json:"-"`                    // until the system was open
	Throughput  float64            `json:"sentences_per_second"` // 0 if it was not measured
}

// A Finding is the outcome of one check, in plain words.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	Text    string  `json:"text"`
}

// A Verdict says how much a finding matters.
type Verdict string

// The verdicts.
const (
	OK      Verdict = "ok"
	Warning Verdict = "warning" // allowed, but probably not meant
	Failure Verdict = "FAILED"  // it would stop a run, or spoil its results
)

// Passed reports whether nothing failed.
func (r Report) Passed() bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Verdict == Failure })
}

func (r Report) String() string {
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "%-8s %s\n", f.Verdict, strings.ReplaceAll(f.Text, "\n", "\n         "))
	}
	switch {
	case !r.Passed():
		fmt.Fprintf(&text, "%s failed the check.\n", r.System)
	case r.Throughput > 0:
		fmt.Fprintf(&text, "%s passed, at %.*f sentences a second.\n", r.System, decimals(r.Throughput), r.Throughput)
	default:
		fmt.Fprintf(&text, "%s passed.\n", r.System)
	}
	return text.String()
}

func decimals(rate float64) int {
	if rate < 10 {
		return 2
	}
	return 0
}

func (r *Report) add(verdict Verdict, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{verdict, fmt.Sprintf(format, args...)})
}
