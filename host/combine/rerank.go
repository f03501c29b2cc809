package combine

import "github.com/rolecall-srl/rolecall/host/pool"

// narrowToOneFrame keeps, for each predicate, the member's frame that is worth
// most as a whole. It prefers one that the constraints leave intact.
func narrowToOneFrame(d *Decider) {
	p := d.Pool
	p.ChooseFrames(d.Chosen, func(_ *pool.Target, frame []int) (worth float64) {
		for i, c := range frame {
			worth += d.Worth[c]
			for _, other := range frame[:i] {
				if d.engine.Constraints.Broken(&p.Candidates[c], &p.Candidates[other]) != 0 {
					worth += ruledOut
				}
			}
		}
		return worth
	})
	for c, inFrame := range d.Chosen {
		if d.Worth[c]++; !inFrame {
			d.Worth[c] = ruledOut
		}
	}
}
