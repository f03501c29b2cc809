// Package feature turns facts about a sentence into integers that learners index.
package feature

// A Key is the hash of a binary feature: its template and its values. Keys are
// stored in model files, so the functions here must never change.
type Key uint64

// Of hashes a string. Hash each word once per sentence, and each template name
// once in a package variable.
func Of(text string) Key {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	hash := Key(offset)
	for i := range len(text) {
		hash = (hash ^ Key(text[i])) * prime
	}
	return hash
}

// With conjoins k and a value. Order matters.
func (k Key) With(value Key) Key {
	const golden = 0x9e3779b97f4a7c15
	k = (k<<23 | k>>41 ^ value) * golden
	return k ^ k>>32
}

// Int conjoins k and a number.
func (k Key) Int(n int) Key { return k.With(Key(n)) }

// Bool conjoins k and a flag.
func (k Key) Bool(flag bool) Key {
	if flag {
		return k.With(1)
	}
	return k.With(0)
}

// Bucket keeps small counts exact and groups larger ones on a logarithmic scale.
func Bucket(n int) int {
	if n < 0 {
		return -Bucket(-n)
	}
	for bucket, limit := range [...]int{0, 1, 2, 3, 4, 6, 9, 14, 22} {
		if n <= limit {
			return bucket
		}
	}
	return 9
}
