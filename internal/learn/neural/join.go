package neural

import (
	"github.com/rolecall-srl/rolecall/internal/dense/tape"
)

// Links name, for each pair of tokens, three rows: one for each token, and one for how they lie.
type Links [][3]int32

// A Join gives each pair of tokens a vector: the rectified sum of its linked
// rows. That is a hidden layer over the pair, at the cost of two additions.
//
// It stands between two tapes. Its parts come from the lower and its result feeds the upper.
type Join struct {
	parts  [3]tape.Node
	links  Links
	result tape.Node
}

// Forward returns the vectors, which are valid until the next call.
func (j *Join) Forward(parts [3]tape.Node, links Links) tape.Node {
	j.parts, j.links = parts, links
	x, y, z := parts[0].Value, parts[1].Value, parts[2].Value
	j.result.Value = reshaped(j.result.Value, len(links), x.Cols)
	for i, link := range links {
		kernel.rectify(j.result.Value.Row(i), x.Row(int(link[0])), y.Row(int(link[1])), z.Row(int(link[2])))
	}
	if learning := parts[0].Grad.Data != nil; learning {
		j.result.Grad = reshaped(j.result.Grad, len(links), x.Cols)
		clear(j.result.Grad.Data)
	}
	return j.result
}

// Backward adds the gradient of the result to its parts.
func (j *Join) Backward() {
	for i, link := range j.links {
		for part, row := range link {
			kernel.addWhere(j.parts[part].Grad.Row(int(row)), j.result.Grad.Row(i), j.result.Value.Row(i))
		}
	}
}
