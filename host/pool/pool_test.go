package pool

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// frame reads "A0 0 2, V 2 3" as the frame of token 2.
func frame(arguments string) []srl.Frame {
	f := srl.Frame{Predicate: 2}
	for text := range strings.SplitSeq(arguments, ",") {
		var a srl.Argument
		if n, _ := fmt.Sscan(text, &a.Label, &a.Start, &a.End); n == 3 {
			f.Arguments = append(f.Arguments, a)
		}
	}
	return []srl.Frame{f}
}

func build(t *testing.T, answers ...[]srl.Frame) *Pool {
	t.Helper()
	var p Pool
	builder := Builder{Members: []int{0, 1, 2, 3}[:len(answers)]}
	if err := builder.Build(&p, &Row{Sentence: srl.Sentence{Length: 9}, Answers: answers}); err != nil {
		t.Fatal(err)
	}
	return &p
}

func TestCandidatesAreWholeArguments(t *testing.T) {
	p := build(t, frame("A1 0 2, V 2 3, C-A1 4 6"), frame("C-ARG1 4 6, ARG1 0 2"), frame("A1 0 2, C-A2 4 6"), []srl.Frame{})
	var got []string
	for c, candidate := range p.Candidates {
		got = append(got, fmt.Sprintf("%s %v %04b", candidate.Role.Name, candidate.Pieces(nil), p.Votes[c]))
	}
	if want := []string{"A1 [{0 2} {4 6}] 0011", "A1 [{0 2}] 0100", "A2 [{4 6}] 0100"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
	if target := &p.Targets[0]; target.Present != 0b0111 || !slices.Equal(p.DistinctFrames(target), []Members{0b0011, 0b0100}) {
		t.Errorf("%+v has the frames %b", target, p.DistinctFrames(target))
	}
	if key := p.Grade(frame("A1 0 2, V 2 3, AM-TMP 7 9")); key.Gold != 2 || !slices.Equal(key.Correct, []bool{false, true, false}) {
		t.Errorf("%+v", key)
	}
}

func TestTargetsNeedHalfOfTheSystemsThatAnswered(t *testing.T) {
	none := []srl.Frame{}
	if len(build(t, frame(""), none, none).Targets) != 0 || len(build(t, frame(""), none, nil).Targets) != 1 {
		t.Error("one of three must lose, and one of two must win")
	}
}

func TestVerbIsTheCommonestSpanTrimmedAroundArguments(t *testing.T) {
	for want, answers := range map[string][][]srl.Frame{
		"V 2 4":                  {frame("V 2 3"), frame("V 2 4"), frame("V 2 4")},
		"A0 0 2, V 2 3":          {frame("A0 0 2")},
		"V 2 3, A1 3 4, C-V 4 5": {frame("V 2 5"), frame("A1 3 4")},
		"V 2 3, A1 3 5, C-V 5 6": {frame("V 2 3, A1 3 5, C-V 5 6")},
		"A0 0 3":                 {frame("A0 0 3")},
	} {
		p := build(t, answers...)
		got := new(Renderer).Frames(p, slices.Repeat([]bool{true}, len(p.Candidates)))
		if fmt.Sprint(got) != fmt.Sprint(frame(want)) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
