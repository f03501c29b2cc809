package srl

import "slices"

// A Whole is an argument joined with its C- pieces: the unit that is scored
// and that an ensemble chooses.
type Whole struct {
	Role *Role
	Extent
	First *Argument // the piece that starts it
}

// An Extent is the tokens that a whole argument covers.
type Extent struct {
	Span         // from the start of the first piece to the end of the last
	Parts []Span // the pieces, if there are several
}

// Pieces appends the spans of e to buffer.
func (e *Extent) Pieces(buffer []Span) []Span {
	if e.Parts == nil {
		return append(buffer, e.Span)
	}
	return append(buffer, e.Parts...)
}

// Equal reports whether e and other are the same pieces.
func (e *Extent) Equal(other *Extent) bool {
	return e.Span == other.Span && slices.Equal(e.Parts, other.Parts)
}

// Any reports whether some piece of e and some piece of other are related.
func (e *Extent) Any(other *Extent, related func(Span, Span) bool) bool {
	var mine, theirs [4]Span
	for _, a := range e.Pieces(mine[:0]) {
		for _, b := range other.Pieces(theirs[:0]) {
			if related(a, b) {
				return true
			}
		}
	}
	return false
}

// Arguments appends e as a file holds it: a piece labelled X, then pieces labelled C-X.
func (e *Extent) Arguments(arguments []Argument, first Argument) []Argument {
	var buffer [4]Span
	for i, piece := range e.Pieces(buffer[:0]) {
		if i == 1 {
			first.Label = "C-" + first.Label
		}
		first.Span = piece
		arguments = append(arguments, first)
	}
	return arguments
}

// Wholes appends the frame's whole arguments, V included, in sentence order.
// As in the official scorer, C-X continues the latest X before it, and becomes
// X if there is none.
func (f *Frame) Wholes(wholes []Whole) []Whole {
	arguments := f.Arguments
	if !inOrder(arguments) {
		arguments = slices.Clone(arguments)
		SortArguments(arguments)
	}
	from := len(wholes)
	for i := range arguments {
		argument := &arguments[i]
		role := argument.Label.Role()
		if role.Continues != nil {
			role = role.Continues
			if base := latest(wholes[from:], role); base != nil {
				base.Parts = append(base.Pieces(nil), argument.Span)
				base.End = max(base.End, argument.End)
				continue
			}
		}
		wholes = append(wholes, Whole{role, Extent{Span: argument.Span}, argument})
	}
	return wholes
}

// SortArguments puts arguments in sentence order.
func SortArguments(arguments []Argument) {
	if !inOrder(arguments) {
		slices.SortStableFunc(arguments, func(a, b Argument) int { return a.Compare(b.Span) })
	}
}

func inOrder(arguments []Argument) bool {
	for i := 1; i < len(arguments); i++ {
		if arguments[i-1].Compare(arguments[i].Span) > 0 {
			return false
		}
	}
	return true
}

func latest(wholes []Whole, role *Role) *Whole {
	for i := len(wholes) - 1; i >= 0; i-- {
		if wholes[i].Role == role {
			return &wholes[i]
		}
	}
	return nil
}
