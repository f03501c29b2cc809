package experiment

import (
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/pool"
	"github.com/rolecall-srl/rolecall/internal/infer"
)

// Deciders apply fitted models to rows. Each goroutine needs its own.
type Deciders struct {
	fitted   *Fitted
	systems  []string
	solver   infer.Solver
	deciders map[*combine.Model]*combine.Decider
}

// Deciders prepares the models for rows whose answers come from the named systems.
func (f *Fitted) Deciders(systems []string, solver infer.Solver) *Deciders {
	return &Deciders{f, systems, solver, map[*combine.Model]*combine.Decider{}}
}

// Decide labels a row. The decision is valid until the next call.
func (d *Deciders) Decide(row *pool.Row) (*combine.Decider, error) {
	model := d.fitted.For(row)
	decider := d.deciders[model]
	if decider == nil {
		decider = model.NewDecider(d.systems, d.solver)
		d.deciders[model] = decider
	}
	return decider, decider.Decide(row)
}
