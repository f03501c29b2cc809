package adaboost

import (
	"slices"

	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
)

const wordSize = 64

// A bitset is a set of examples.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+wordSize-1)/wordSize) }
func (b bitset) set(i int)      { b[uint(i)/wordSize] |= 1 << (uint(i) % wordSize) }
func (b bitset) bit(i int) int  { return int(b[uint(i)/wordSize] >> (uint(i) % wordSize) & 1) }

// columns is an inverted index: the examples that have each feature, as a
// bitset or as a list, whichever is smaller.
type columns struct {
	*sparse.Data
	lists [][]int32
	sets  []bitset
}

func newColumns(data *sparse.Data) *columns {
	c := &columns{data.Distinct(), make([][]int32, data.Index.Len()), make([]bitset, data.Index.Len())}
	for i, row := range c.Rows {
		for _, id := range row {
			if c.sets[id] != nil {
				c.sets[id].set(i)
			} else if c.lists[id] = append(c.lists[id], int32(i)); len(c.lists[id]) > len(data.Rows)/wordSize {
				c.sets[id] = newBitset(len(data.Rows))
				for _, example := range c.lists[id] {
					c.sets[id].set(int(example))
				}
				c.lists[id] = nil
			}
		}
	}
	return c
}

func (c *columns) members(class uint8) bitset {
	members := newBitset(len(c.Rows))
	for i, label := range c.Labels {
		if label == class {
			members.set(i)
		}
	}
	return members
}

// A router sends all the examples down a tree at once, 64 to an instruction.
type router struct {
	*columns
	all    bitset
	levels [depth + 1]bitset
}

func newRouter(c *columns) *router {
	r := &router{columns: c, all: newBitset(len(c.Rows))}
	for i := range c.Rows {
		r.all.set(i)
	}
	for level := range r.levels {
		r.levels[level] = slices.Clone(r.all)
	}
	return r
}

// route calls visit with each leaf and the examples that reach it.
func (r *router) route(t *tree, visit func(node int, members bitset)) {
	copy(r.levels[0], r.all)
	r.descend(t, 1, r.levels[:], visit)
}

// descend moves the examples that have a node's feature from sets[0] to sets[1].
func (r *router) descend(t *tree, node int, sets []bitset, visit func(int, bitset)) {
	id := t.features[node]
	if id == leaf {
		visit(node, sets[0])
		return
	}
	without, with, column := sets[0], sets[1], r.sets[id]
	if column == nil {
		column = with
		clear(column)
		for _, example := range r.lists[id] {
			column.set(int(example))
		}
	}
	for at, word := range column {
		with[at], without[at] = without[at]&word, without[at]&^word
	}
	r.descend(t, 2*node+1, sets[1:], visit)
	r.descend(t, 2*node, sets, visit)
}
