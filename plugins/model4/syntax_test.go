package model4

import (
	"slices"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/feature"
)

// pattern numbers keys by their first appearance, which shows which are alike.
func pattern(keys []feature.Key) (first []int) {
	for _, key := range keys {
		first = append(first, slices.Index(keys, key))
	}
	return first
}

func TestAnswersFollowTheTree(t *testing.T) {
	s := sample(1, 2)[1] // (S (NP the cat) (VP pushed the box up))
	got := answers(&s)
	for task, want := range map[int][]int{
		tagTask:     {0, 1, 2, 0, 1, 5},
		opensTask:   {0, 1, 2, 1, 1, 1},
		closesTask:  {0, 1, 0, 0, 0, 5},
		joinsTask:   {0, 1, 2, 2, 2, 5},
		phraseTask:  {0, 1, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 14, 0, 0, 0, 0, 0, 0},
		siblingTask: {0, 1, 2, 2, 2, 2},
		pathTask:    {0, 0, 2, 2, 2, 2},
	} {
		if !slices.Equal(pattern(got[task]), want) {
			t.Errorf("task %d: got %v, want %v", task, pattern(got[task]), want)
		}
	}
}
