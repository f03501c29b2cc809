package infer

import "math/bits"

// A set of variables. All the sets of one problem have the same number of words.
type set []uint64

func (s set) has(v int) bool { return s[v>>6]>>(v&63)&1 == 1 }
func (s set) add(v int)      { s[v>>6] |= 1 << (v & 63) }
func (s set) remove(v int)   { s[v>>6] &^= 1 << (v & 63) }

func (s set) addAll(t set) {
	for i := range s {
		s[i] |= t[i]
	}
}

func (s set) removeAll(t set) {
	for i := range s {
		s[i] &^= t[i]
	}
}

func (s set) keep(t set) {
	for i := range s {
		s[i] &= t[i]
	}
}

// next returns the lowest member from v on that t has too, or -1. A loop over
// next sees changes made to the set along the way.
func (s set) next(t set, v int) int {
	for i := v >> 6; i < len(s); i, v = i+1, 0 {
		if word := s[i] & t[i] >> (v & 63) << (v & 63); word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

func (s set) first() int { return s.next(s, 0) }

// common counts the members that t has too.
func (s set) common(t set) (count int) {
	for i := range s {
		count += bits.OnesCount64(s[i] & t[i])
	}
	return count
}

// A stack lends out sets, so that a search allocates nothing once it is warm.
type stack struct {
	words []uint64
	used  int
	width int // words in a set
}

func (s *stack) empty() set {
	if s.used+s.width > len(s.words) {
		s.words = make([]uint64, 2*(s.used+s.width)) // sets on loan keep the old array
	}
	lent := s.words[s.used : s.used+s.width]
	s.used += s.width
	clear(lent)
	return lent
}

func (s *stack) copyOf(original set) set {
	lent := s.empty()
	copy(lent, original)
	return lent
}

// release takes back every set lent since used had this value.
func (s *stack) release(used int) { s.used = used }
