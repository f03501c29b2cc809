//go:build lpsolve

package infer

// This file is the whole binding to lp_solve 5.5. It stands where
// github.com/draffensperger/golp was intended, which cannot be installed where
// this project is built; golp could take its place.

/*
#cgo LDFLAGS: -llpsolve55 -lcolamd -lm -ldl
#include <lpsolve/lp_lib.h>
*/
import "C"

import (
	"errors"
	"fmt"
	"sync"
)

func init() { solvers["lpsolve"] = func() Solver { return lpSolve{} } }

type lpSolve struct{}

// lp_solve keeps some state in static variables.
var oneLPAtATime sync.Mutex

func (lpSolve) Solve(problem *Problem, chosen []bool) error {
	if len(problem.Weights) == 0 {
		return nil
	}
	oneLPAtATime.Lock()
	defer oneLPAtATime.Unlock()
	lp := C.make_lp(0, C.int(len(problem.Weights)))
	if lp == nil {
		return errors.New("lp_solve is out of memory")
	}
	defer C.delete_lp(lp)
	C.set_verbose(lp, C.NEUTRAL)
	if !stateLP(lp, problem) {
		return errors.New("lp_solve refused the problem")
	}
	// By default it may stop short of the optimum. Weights are whole, so half of one is no gap.
	C.set_mip_gap(lp, C.TRUE, 0.5/resolution)
	C.set_mip_gap(lp, C.FALSE, 0)
	if status := C.solve(lp); status != C.OPTIMAL {
		return fmt.Errorf("lp_solve ended with status %d; use --solver native", status)
	}
	values := make([]C.REAL, len(chosen))
	C.get_variables(lp, &values[0])
	for v, value := range values {
		chosen[v] = value > 0.5
	}
	return nil
}

func stateLP(lp *C.lprec, problem *Problem) bool {
	objective := make([]C.REAL, 1+len(problem.Weights)) // columns count from 1
	for v, weight := range problem.Weights {
		objective[v+1] = C.REAL(weight) / resolution
		C.set_binary(lp, C.int(v+1), C.TRUE)
	}
	ok := C.set_obj_fn(lp, &objective[0]) == C.TRUE
	C.set_add_rowmode(lp, C.TRUE)
	atMost := func(limit C.REAL, first int32, others []int32, sign C.REAL) {
		columns, factors := []C.int{C.int(first + 1)}, []C.REAL{1}
		for _, v := range others {
			columns, factors = append(columns, C.int(v+1)), append(factors, sign)
		}
		ok = ok && C.add_constraintex(lp, C.int(len(columns)), &factors[0], &columns[0], C.LE, limit) == C.TRUE
	}
	for _, pair := range problem.Conflicts {
		atMost(1, pair[0], pair[1:], 1)
	}
	for _, need := range problem.Needs {
		atMost(0, need.Variable, need.Bases, -1)
	}
	C.set_add_rowmode(lp, C.FALSE)
	C.set_maxim(lp)
	return ok
}
