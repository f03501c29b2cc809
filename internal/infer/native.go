package infer

import (
	"fmt"
	"math"
)

// MaxSearch bounds the search of one sentence. Each node costs as many steps as
// it has variables, times the words in a set, so that the bound also holds in time.
const MaxSearch = 300_000_000

// ErrTooHard is the error of a problem that was not solved within MaxSearch.
var ErrTooHard = fmt.Errorf("its candidates conflict in too many ways to solve within the limit of %d search steps; raise --bias, or use --inference predicate", MaxSearch)

// Native is the solver in pure Go. Without needs, a problem is a maximum-weight
// independent set in the graph of conflicts, which it solves by branch and
// bound, splitting the graph into components at every node. Needs are relaxed,
// and branched on only when the relaxed optimum breaks one.
type Native struct {
	stack
	weights    []int64
	needs      []Need
	neighbours []set
	residue    []int64
	steps      int
}

const impossible = math.MinInt64 / 2

// Solve implements Solver.
func (n *Native) Solve(problem *Problem, chosen []bool) error {
	if len(problem.Conflicts)+len(problem.Needs) == 0 {
		for v, weight := range problem.Weights {
			chosen[v] = weight > 0
		}
		return nil
	}
	n.load(problem)
	open, best := n.empty(), n.empty()
	for v := range problem.Weights {
		open.add(v)
	}
	if len(problem.Needs) == 0 {
		n.independent(n.positive(open), impossible, best)
	} else {
		n.eachLinkedPart(open, best)
	}
	if n.steps > MaxSearch {
		return ErrTooHard
	}
	for v := range chosen {
		chosen[v] = best.has(v)
	}
	return nil
}

func (n *Native) load(problem *Problem) {
	n.weights, n.needs, n.steps = problem.Weights, problem.Needs, 0
	n.used, n.width = 0, (len(n.weights)+63)/64
	n.residue = append(n.residue[:0], n.weights...)
	n.neighbours = n.neighbours[:0]
	for range n.weights {
		n.neighbours = append(n.neighbours, n.empty())
	}
	for _, pair := range problem.Conflicts {
		n.neighbours[pair[0]].add(int(pair[1]))
		n.neighbours[pair[1]].add(int(pair[0]))
	}
}

func (n *Native) positive(open set) set {
	kept := n.empty()
	for v := open.first(); v >= 0; v = open.next(open, v+1) {
		if n.weights[v] > 0 {
			kept.add(v)
		}
	}
	return kept
}

// independent adds the heaviest independent subset of open to chosen, and
// returns its weight, if that is above floor. Otherwise it returns no more than
// floor, and chosen means nothing. It consumes open.
func (n *Native) independent(open set, floor int64, chosen set) int64 {
	defer n.release(n.used)
	total := n.takeDominant(open, chosen)
	if open.first() < 0 {
		return total
	}
	ceiling := n.ceiling(open)
	for open.first() >= 0 {
		if total+ceiling <= floor || n.steps > MaxSearch {
			return floor
		}
		part := n.takeComponent(open, n.neighbours)
		if open.first() < 0 {
			ceiling = 0
		} else {
			ceiling -= n.ceiling(part)
		}
		total += n.branch(part, max(floor-total-ceiling, impossible), chosen)
	}
	return total
}

// branch is independent for one component: its most contested variable is either in or out.
func (n *Native) branch(open set, floor int64, chosen set) int64 {
	defer n.release(n.used)
	pivot, most := -1, -1
	for v := open.first(); v >= 0; v = open.next(open, v+1) {
		if conflicts := open.common(n.neighbours[v]); conflicts > most {
			pivot, most = v, conflicts
		}
	}
	open.remove(pivot)
	compatible, with, without := n.copyOf(open), n.empty(), n.empty()
	compatible.removeAll(n.neighbours[pivot])
	with.add(pivot)
	best := n.weights[pivot] + n.independent(compatible, floor-n.weights[pivot], with)
	if other := n.independent(open, max(floor, best), without); other > max(floor, best) {
		best, with = other, without
	}
	chosen.addAll(with)
	return best
}

// takeDominant chooses each variable that outweighs all that could replace it,
// which settles nearly every real sentence.
func (n *Native) takeDominant(open, chosen set) (total int64) {
	for again := true; again; {
		again = false
		for v := open.first(); v >= 0; v = open.next(open, v+1) {
			if n.dominates(v, open) {
				total += n.weights[v]
				chosen.add(v)
				open.remove(v)
				open.removeAll(n.neighbours[v])
				again = true
			}
		}
	}
	return total
}

func (n *Native) dominates(v int, open set) bool {
	rivals, sum := n.neighbours[v], int64(0)
	n.steps += n.width
	for w := open.next(rivals, 0); w >= 0; w = open.next(rivals, w+1) {
		if n.steps++; n.weights[w] > n.weights[v] {
			return false
		}
		sum += n.weights[w]
	}
	if sum <= n.weights[v] {
		return true
	}
	defer n.release(n.used)
	contested := n.copyOf(open)
	contested.keep(rivals)
	return n.ceiling(contested) <= n.weights[v]
}

// ceiling bounds the weight of any independent subset by covering the weights
// with cliques, since each clique can give at most one variable.
func (n *Native) ceiling(open set) (ceiling int64) {
	defer n.release(n.used)
	uncovered, clique := n.copyOf(open), n.empty()
	for v := open.first(); v >= 0; v = open.next(open, v+1) {
		n.residue[v] = n.weights[v]
	}
	for v := uncovered.first(); v >= 0; v = uncovered.next(uncovered, v) {
		share := n.residue[v]
		ceiling += share
		copy(clique, uncovered)
		for w := v; w >= 0; w = clique.next(clique, w) {
			if n.residue[w] -= share; n.residue[w] <= 0 {
				uncovered.remove(w)
			}
			clique.keep(n.neighbours[w])
			n.steps += n.width + 1
		}
	}
	return ceiling
}

// takeComponent removes from open, and returns, all that links reach from its first variable.
func (n *Native) takeComponent(open set, links []set) set {
	component := n.empty()
	defer n.release(n.used)
	frontier := n.empty()
	frontier.add(open.first())
	for v := frontier.next(open, 0); v >= 0; v = frontier.next(open, 0) {
		open.remove(v)
		component.add(v)
		frontier.addAll(links[v])
	}
	return component
}
