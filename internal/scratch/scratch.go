// Package scratch reuses a slice's memory from one sentence to the next.
package scratch

import "slices"

// Resized returns buffer with the given length. Its contents mean nothing.
func Resized[T any](buffer []T, length int) []T { return slices.Grow(buffer[:0], length)[:length] }

// Zeroed is Resized, filled with zeros.
func Zeroed[T any](buffer []T, length int) []T {
	buffer = Resized(buffer, length)
	clear(buffer)
	return buffer
}
