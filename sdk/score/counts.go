// Package score is the official measure of CoNLL-2005, as srl-eval.pl computes it.
package score

// Counts are the outcomes of comparing arguments with gold.
type Counts struct {
	Correct int `json:"correct"`
	Excess  int `json:"excess"`
	Missed  int `json:"missed"`
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	c.Correct, c.Excess, c.Missed = c.Correct+other.Correct, c.Excess+other.Excess, c.Missed+other.Missed
}

// Sum adds counts up.
func Sum(counts []Counts) (sum Counts) {
	for _, c := range counts {
		sum.Add(c)
	}
	return sum
}

// Precision is a percentage.
func (c Counts) Precision() float64 { return Percent(c.Correct, c.Correct+c.Excess) }

// Recall is a percentage.
func (c Counts) Recall() float64 { return Percent(c.Correct, c.Correct+c.Missed) }

// F1 is a percentage. It takes the script's steps, so that it rounds the same way.
func (c Counts) F1() float64 {
	precision, recall := c.Precision(), c.Recall()
	if precision+recall == 0 {
		return 0
	}
	return 2 * precision * recall / (precision + recall)
}

// Percent is part as a percentage of whole, or 0 of nothing.
func Percent(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * float64(part) / float64(whole)
}

// Measures are counts with the figures that follow from them.
type Measures struct {
	Counts
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Measures works the figures out, for a table or for JSON.
func (c Counts) Measures() Measures { return Measures{c, c.Precision(), c.Recall(), c.F1()} }
