package infer

// eachLinkedPart solves a problem with needs, one part at a time, where parts
// are linked by neither a conflict nor a need.
func (n *Native) eachLinkedPart(open, chosen set) {
	links := make([]set, len(n.weights))
	for v := range links {
		links[v] = n.copyOf(n.neighbours[v])
	}
	for _, need := range n.needs {
		for _, base := range need.Bases {
			links[need.Variable].add(int(base))
			links[base].add(int(need.Variable))
		}
	}
	for open.first() >= 0 {
		best := incumbent{set: n.empty()} // choosing nothing is always allowed
		n.meetNeeds(n.takeComponent(open, links), n.empty(), 0, &best)
		chosen.addAll(best.set)
	}
}

type incumbent struct {
	set    set
	weight int64
}

// meetNeeds looks for a solution better than best that has all of forced, which
// weighs weight, and otherwise draws on open.
func (n *Native) meetNeeds(open, forced set, weight int64, best *incumbent) {
	defer n.release(n.used)
	n.steps += len(n.needs) + n.width
	relaxed := n.copyOf(forced)
	total := weight + n.independent(n.positive(open), best.weight-weight, relaxed)
	if total <= best.weight || n.steps > MaxSearch {
		return
	}
	need := n.unmet(relaxed)
	if need == nil {
		best.weight = total
		copy(best.set, relaxed)
		return
	}
	// Either one of the bases is in, or they are all out and so is the reference.
	open = n.copyOf(open)
	for _, base := range need.Bases {
		if base := int(base); open.has(base) {
			open.remove(base)
			compatible, withBase := n.copyOf(open), n.copyOf(forced)
			compatible.removeAll(n.neighbours[base])
			withBase.add(base)
			n.meetNeeds(compatible, withBase, weight+n.weights[base], best)
		}
	}
	if open.has(int(need.Variable)) {
		open.remove(int(need.Variable))
		n.meetNeeds(open, forced, weight, best)
	}
}

func (n *Native) unmet(chosen set) *Need {
needs:
	for i, need := range n.needs {
		if chosen.has(int(need.Variable)) {
			for _, base := range need.Bases {
				if chosen.has(int(base)) {
					continue needs
				}
			}
			return &n.needs[i]
		}
	}
	return nil
}
