package adaboost

import (
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
)

const (
	depth = 4
	nodes = 2 << depth
	leaf  = -1

	// These are in draws.
	prior   = 0.2
	minMass = 4 // of a feature that is worth a split
)

// A tree has its root at 1. From node n, an example goes to 2n+1 if it has the
// node's feature, and to 2n if not.
type tree struct {
	features [nodes]int32
	values   [nodes]float32
}

// stump returns a tree that is one leaf.
func stump() (t tree) {
	for node := range t.features {
		t.features[node] = leaf
	}
	return t
}

// drawn is an example in one round's sample. Its weight is at least 1.
type drawn struct {
	example  int32
	weight   float32
	positive uint8
}

// mass is the weight of some negative and positive examples.
type mass [2]float32

// impurity is half of Schapire and Singer's Z, smoothed so that a few draws prove little.
func (m mass) impurity() float32 {
	return float32(math.Sqrt(float64((m[0] + prior) * (m[1] + prior))))
}

// A histogram holds the mass of each feature among the examples at a node.
type histogram struct {
	masses []mass
	live   []int32 // the features heavy enough to split on
	total  mass
}

// A grower chooses the splits of a tree from a sample.
type grower struct {
	rows       [][]int32
	sample     []drawn
	histograms [depth]histogram
}

func newGrower(data *sparse.Data) *grower {
	g := &grower{rows: data.Rows}
	for level := range g.histograms {
		g.histograms[level].masses = make([]mass, data.Index.Len())
	}
	return g
}

func (g *grower) grow(sample []drawn) tree {
	g.sample = sample
	root := &g.histograms[0]
	clear(root.masses)
	g.tally(root, sample)
	root.live = root.live[:0]
	for id, m := range root.masses {
		if m[0]+m[1] >= minMass {
			root.live = append(root.live, int32(id))
		}
	}
	t := stump()
	g.split(&t, 1, sample, g.histograms[:])
	return t
}

func (g *grower) tally(h *histogram, sample []drawn) {
	h.total = mass{}
	masses := h.masses
	for _, d := range sample {
		side := d.positive & 1
		h.total[side] += d.weight
		for _, id := range g.rows[d.example] {
			masses[id][side] += d.weight
		}
	}
}

// split grows the subtree at a node, whose histogram is the first. It tallies
// only the smaller child, and gets the other by subtraction.
func (g *grower) split(t *tree, node int, sample []drawn, histograms []histogram) {
	parent := &histograms[0]
	id := parent.bestSplit()
	if t.features[node] = id; id == leaf || 2*node >= nodes/2 {
		return
	}
	with := 0
	for i, d := range sample {
		if _, has := slices.BinarySearch(g.rows[d.example], id); has {
			sample[i], sample[with] = sample[with], d
			with++
		}
	}
	small, large, smallNode := sample[:with], sample[with:], 2*node+1
	if len(small) > len(large) {
		small, large, smallNode = large, small, 2*node
	}
	child := &histograms[1]
	clear(child.masses)
	g.tally(child, small)
	parent.subtract(child)
	g.split(t, smallNode, small, histograms[1:])
	g.split(t, smallNode^1, large, histograms)
}

// subtract takes a child's examples out of h, and shares out the live features.
func (h *histogram) subtract(child *histogram) {
	h.total = mass{h.total[0] - child.total[0], h.total[1] - child.total[1]}
	live := h.live[:0]
	child.live = child.live[:0]
	for _, id := range h.live {
		m, c := &h.masses[id], child.masses[id]
		if c[0]+c[1] >= minMass {
			child.live = append(child.live, id)
		}
		if *m = (mass{m[0] - c[0], m[1] - c[1]}); m[0]+m[1] >= minMass {
			live = append(live, id)
		}
	}
	h.live = live
}

func (h *histogram) bestSplit() int32 {
	best, least := int32(leaf), h.total.impurity()
	for _, id := range h.live {
		with := h.masses[id]
		without := mass{h.total[0] - with[0], h.total[1] - with[1]}
		if z := with.impurity() + without.impurity(); z < least {
			best, least = id, z
		}
	}
	return best
}
