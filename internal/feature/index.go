package feature

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
)

// An Index numbers a fixed list of keys. It is an open-addressed table, which
// is several times faster than a map here because keys are hashes already.
type Index struct {
	keys  []Key
	slots []slot
	shift uint
}

type slot struct {
	check uint32 // the key's low half; its high half picks the slot
	id    int32  // from 1, so that 0 is empty
}

// NewIndex numbers distinct keys in the order given.
func NewIndex(keys []Key) *Index {
	width := bits.Len(uint(2*len(keys) + 1))
	index := &Index{keys: keys, slots: make([]slot, 1<<width), shift: uint(64 - width)}
	for id, key := range keys {
		at := int(key >> index.shift)
		for index.slots[at].id != 0 {
			at = (at + 1) & (len(index.slots) - 1)
		}
		index.slots[at] = slot{uint32(key), int32(id + 1)}
	}
	return index
}

// Keys returns the keys in order of their numbers.
func (x *Index) Keys() []Key { return x.keys }

// Len is the number of keys.
func (x *Index) Len() int { return len(x.keys) }

// Find returns the number of a key, or -1.
func (x *Index) Find(key Key) int32 {
	for at := int(key >> x.shift); ; at = (at + 1) & (len(x.slots) - 1) {
		if s := x.slots[at]; s.id == 0 || s.check == uint32(key) {
			return s.id - 1
		}
	}
}

// Append appends the numbers of those keys that the index knows.
func (x *Index) Append(ids []int32, keys []Key) []int32 {
	for _, key := range keys {
		if id := x.Find(key); id >= 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// Counts tallies how often each key occurs in training data.
type Counts map[Key]int32

// Add counts keys.
func (c Counts) Add(keys []Key) {
	for _, key := range keys {
		c[key]++
	}
}

// Index numbers the keys that occurred at least minimum times, the commonest first.
func (c Counts) Index(minimum int) *Index {
	type counted struct {
		key   Key
		count int32
	}
	var kept []counted
	for key, count := range c {
		if int(count) >= minimum {
			kept = append(kept, counted{key, count})
		}
	}
	slices.SortFunc(kept, func(a, b counted) int { return cmp.Or(int(b.count-a.count), cmp.Compare(a.key, b.key)) })
	keys := make([]Key, len(kept))
	for i := range kept {
		keys[i] = kept[i].key
	}
	return NewIndex(keys)
}

// MarshalBinary stores the keys, in order.
func (x *Index) MarshalBinary() ([]byte, error) {
	data := make([]byte, 0, 8*len(x.keys))
	for _, key := range x.keys {
		data = binary.LittleEndian.AppendUint64(data, uint64(key))
	}
	return data, nil
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (x *Index) UnmarshalBinary(data []byte) error {
	keys := make([]Key, len(data)/8)
	for i := range keys {
		keys[i] = Key(binary.LittleEndian.Uint64(data[8*i:]))
	}
	*x = *NewIndex(keys)
	return nil
}
