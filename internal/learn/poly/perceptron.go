package poly

// A Perceptron is an averaged perceptron, whose caller says which examples it got wrong.
type Perceptron struct {
	*Classifier
	// late sums each update times the time when it was made, from which the average follows.
	late *Classifier
	time float32
}

// NewPerceptron prepares to train a blank classifier.
func NewPerceptron(blank *Classifier) *Perceptron {
	return &Perceptron{Classifier: blank, late: blank.Blank()}
}

// Correct promotes a positive example, or demotes a negative one, by step times the kernel.
func (p *Perceptron) Correct(e *Example, step float32) {
	if !e.Positive {
		step = -step
	}
	var buffer [columns]uint8
	point := p.point(e, buffer[:0])
	p.add(&point, step)
	p.late.add(&point, step*p.time)
}

// Tick counts the current weights once more in the average.
func (p *Perceptron) Tick() { p.time++ }

// Average returns the mean of the weights over all ticks.
func (p *Perceptron) Average() *Classifier {
	average := p.Blank()
	average.AddScaled(1, p.Classifier)
	average.AddScaled(-1/max(p.time, 1), p.late)
	return average
}

// MeanKernel is the mean of the examples' kernels with themselves: the scale of an update.
func (c *Classifier) MeanKernel(examples []Example) float32 {
	var buffer [columns]uint8
	sum := 1.0
	for i := range examples {
		p := c.point(&examples[i], buffer[:0])
		sum += float64(p.kernel())
	}
	return float32(sum / float64(max(len(examples), 1)))
}
