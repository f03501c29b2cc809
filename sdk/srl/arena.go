package srl

// An Arena hands out small slices from large blocks. Readers and decoders use
// one, since allocating each frame on its own would be most of their work.
type Arena[T any] struct{ free []T }

const arenaBlock = 256

// Make returns n zero values. The result is never nil.
func (a *Arena[T]) Make(n int) []T {
	if n > len(a.free) || a.free == nil {
		a.free = make([]T, max(n, arenaBlock))
	}
	made := a.free[:n:n]
	a.free = a.free[n:]
	return made
}

// New returns a pointer to a copy of value.
func (a *Arena[T]) New(value T) *T {
	made := &a.Make(1)[0]
	*made = value
	return made
}
