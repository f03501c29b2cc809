// Package logit is logistic regression on sparse binary features, as a correction to another model's log-odds.
package logit

import "math"

const passes = 4

// Fit returns a weight for each feature. Each is drawn towards zero by a
// Gaussian prior of the given precision, so a rare feature changes little.
// It uses coordinate descent, with one Newton step for each feature in a pass.
func Fit(features int, bags [][]int32, logOdds []float64, positive []bool, precision float64) []float32 {
	holders := make([][]int32, features)
	odds := make([]float64, len(bags))
	for i, bag := range bags {
		odds[i] = math.Exp(logOdds[i])
		for _, feature := range bag {
			holders[feature] = append(holders[feature], int32(i))
		}
	}
	weights := make([]float32, features)
	for range passes {
		for feature, items := range holders {
			gradient, curvature := precision*float64(weights[feature]), precision
			for _, i := range items {
				p := odds[i] / (1 + odds[i])
				if gradient, curvature = gradient+p, curvature+p*(1-p); positive[i] {
					gradient--
				}
			}
			step := -gradient / curvature
			weights[feature] += float32(step)
			factor := math.Exp(step)
			for _, i := range items {
				odds[i] *= factor
			}
		}
	}
	return weights
}

// Sum is the correction for a bag of features.
func Sum(weights []float32, bag []int32) (sum float64) {
	for _, feature := range bag {
		sum += float64(weights[feature])
	}
	return sum
}
