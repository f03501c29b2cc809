package srl

import (
	"hash/fnv"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

// A Label names a role as someone spelled it: A0 or ARG0, AM-TMP or ARGM-TMP.
// Labels are an open set.
type Label string

// Verb is the label of the predicate's own span.
const Verb Label = "V"

// A Role is what a label means, whatever its spelling. There is one Role for
// each meaning, so roles compare by pointer.
type Role struct {
	Name Label  // CoNLL-2005's spelling: A0, AM-TMP, R-A1
	Long Label  // PropBank's spelling: ARG0, ARGM-TMP, R-ARG1
	Hash uint64 // of Name, the same in every run

	Continues *Role // X, if this is C-X
	RefersTo  *Role // X, if this is R-X
	Core      bool  // A0 to A5
	Adjunct   bool  // AM-X
}

var (
	roles    sync.Map // Label, in any spelling, to *Role
	propBank = regexp.MustCompile(`^(?i:A|ARG)[-_]?((?i:[0-9AM](?:[-_].+)?))$`)

	// VerbRole is the role of Verb.
	VerbRole = Verb.Role()
)

// Role returns the meaning of l.
func (l Label) Role() *Role {
	slot := len(l)
	for i := max(len(l)-3, 0); i < len(l); i++ {
		slot = 37*slot + int(l[i])
	}
	cached := &recent[slot%len(recent)]
	if known := cached.Load(); known != nil && known.label == l {
		return known.role
	}
	role := l.lookUp()
	if cached.Load() == nil {
		cached.Store(&spelled{Label(strings.Clone(string(l))), role})
	}
	return role
}

// recent spares most calls the map, since every argument of a corpus asks for its role several times.
var recent [1021]atomic.Pointer[spelled]

type spelled struct {
	label Label
	role  *Role
}

func (l Label) lookUp() *Role {
	if role, ok := roles.Load(l); ok {
		return role.(*Role)
	}
	spelling := Label(strings.Clone(string(l))) // l may be a slice of a large buffer
	role := newRole(spelling)
	shared, _ := roles.LoadOrStore(role.Name, role)
	roles.Store(spelling, shared)
	return shared.(*Role)
}

func newRole(l Label) *Role {
	role := &Role{Name: l, Long: l}
	if prefix := Label(strings.ToUpper(string(l[:min(2, len(l))]))); len(l) > 2 && (prefix == "C-" || prefix == "R-") {
		base := l[2:].Role()
		role.Name, role.Long = prefix+base.Name, prefix+base.Long
		if prefix == "C-" {
			role.Continues = base
		} else {
			role.RefersTo = base
		}
	} else if match := propBank.FindStringSubmatch(string(l)); match != nil {
		body := Label(strings.ToUpper(strings.ReplaceAll(match[1], "_", "-")))
		role.Name, role.Long = "A"+body, "ARG"+body
		role.Core = len(body) == 1 && body[0] <= '5'
		role.Adjunct = body[0] == 'M'
	} else if l == "v" {
		role.Name, role.Long = Verb, Verb
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(role.Name))
	role.Hash = hash.Sum64()
	return role
}

// A Spelling is one of the two ways to write PropBank's labels.
type Spelling int

// The spellings. The zero value is for labels that do not show which they follow.
const (
	Short Spelling = iota + 1 // A0, AM-TMP
	Long                      // ARG0, ARGM-TMP
)

// Of writes a role in this spelling, or in Short if it is unknown.
func (s Spelling) Of(role *Role) Label {
	if s == Long {
		return role.Long
	}
	return role.Name
}

// SpellingOf returns the spelling of the first label in frames that shows one.
func SpellingOf(frames []Frame) Spelling {
	for _, frame := range frames {
		for _, argument := range frame.Arguments {
			switch role := argument.Label.Role(); {
			case role.Name == role.Long:
			case len(argument.Label) >= len(role.Long):
				return Long
			default:
				return Short
			}
		}
	}
	return 0
}
