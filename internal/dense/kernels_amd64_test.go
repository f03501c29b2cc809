package dense

import "testing"

func TestNarrowArithmetic(t *testing.T) {
	defer func(was bool) { wide = was }(wide)
	wide = false
	checkArithmetic(t)
}
