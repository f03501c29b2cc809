// Package infer chooses the best consistent set of candidate arguments: the
// integer program of section 7.1 of Surdeanu et al. (2007), solved exactly.
package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Candidate is a whole argument of one predicate.
type Candidate struct {
	Predicate int
	Role      *srl.Role
	srl.Extent
}

// Constraints is a set of the paper's six constraints.
type Constraints uint8

// The constraints, in the paper's order.
const (
	NoOverlap        Constraints = 1 << iota // 1: a predicate's arguments neither overlap nor embed
	NoDuplicateCore                          // 2: a predicate has each of A0 to A5 at most once
	ReferenceHasBase                         // 3: R-X needs an X
	PieceHasBase                             // 4: C-X needs an X before it; it always holds, as candidates are whole
	NoCrossing                               // 5: arguments of different predicates may embed but not cross
	NoSharing                                // 6: predicates do not share an AM-X, R-AM-X or C-X

	Default = NoOverlap | NoDuplicateCore | NoCrossing
	// PerPredicate are those under which each predicate is a problem of its own.
	PerPredicate = NoOverlap | NoDuplicateCore | ReferenceHasBase | PieceHasBase
	All          = PerPredicate | NoCrossing | NoSharing
)

// ParseSet reads a list of numbers from 1 to highest, such as "1,2,5", "1-3" or "none", as bits.
func ParseSet(list string, highest int) (set uint8, err error) {
	if list == "none" {
		return 0, nil
	}
	for _, item := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '+' || r == ' ' }) {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if first < 1 || last > highest || first > last {
			return 0, fmt.Errorf("%q is not a number from 1 to %d; write a list such as 1,2,5 or 1-3, or none", item, highest)
		}
		set |= 1<<last - 1<<(first-1)
	}
	return set, nil
}

// FormatSet is the inverse of ParseSet.
func FormatSet(set uint8) string {
	var numbers []string
	for i := range 8 {
		if set>>i&1 == 1 {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	if numbers == nil {
		return "none"
	}
	return strings.Join(numbers, ",")
}

func (c Constraints) String() string { return FormatSet(uint8(c)) }

// Broken returns those of the constraints that choosing both a and b would break.
func (c Constraints) Broken(a, b *Candidate) (broken Constraints) {
	samePredicate := a.Predicate == b.Predicate
	if samePredicate && a.Role == b.Role && a.Role.Core {
		broken = NoDuplicateCore
	}
	switch {
	case !a.Overlaps(b.Span):
	case samePredicate:
		if a.Any(&b.Extent, srl.Span.Overlaps) {
			broken |= NoOverlap
		}
	default:
		if a.Any(&b.Extent, srl.Span.Crosses) {
			broken |= NoCrossing
		}
		if a.Role == b.Role && shared(a, b) {
			broken |= NoSharing
		}
	}
	return broken & c
}

func shared(a, b *Candidate) bool {
	if base := a.Role.RefersTo; (a.Role.Adjunct || base != nil && base.Adjunct) && a.Equal(&b.Extent) {
		return true
	}
	return a.Parts != nil && b.Parts != nil &&
		slices.ContainsFunc(a.Parts[1:], func(piece srl.Span) bool { return slices.Contains(b.Parts[1:], piece) })
}

// NeedsBase reports whether a may be chosen only together with a base.
func (c Constraints) NeedsBase(a *Candidate) bool {
	return c&ReferenceHasBase != 0 && a.Role.RefersTo != nil
}

// IsBaseOf reports whether reference, an R-X, could refer to a.
func (a *Candidate) IsBaseOf(reference *Candidate) bool {
	return a.Predicate == reference.Predicate && a.Role == reference.Role.RefersTo
}
