package main

import (
	"math"
	"slices"
)

// weights are fitted by AdaGrad (Duchi, Hazan & Singer 2011).
type weights struct {
	values, squares []float32
	rate            float32
}

// damping is added to the squared gradients, which keeps a feature that was
// seen once or twice from earning a large weight.
const damping = 0.3

func newWeights(n int, rate float32) *weights {
	return &weights{make([]float32, n), make([]float32, n), rate}
}

func (w *weights) step(i int, gradient float32) {
	w.squares[i] += gradient * gradient
	w.values[i] -= w.rate * gradient / float32(math.Sqrt(float64(w.squares[i]+damping)))
}

// quantise returns the weights as signed bytes, in units of 1/scale.
func (w *weights) quantise(scale float64) string {
	bytes := make([]byte, len(w.values))
	for i, value := range w.values {
		bytes[i] = byte(int8(min(max(math.Round(float64(value)*scale), math.MinInt8), math.MaxInt8)))
	}
	return string(bytes)
}

// softmax turns scores into probabilities, in place.
func softmax(scores []float32) {
	best := slices.Max(scores)
	var total float32
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(score - best)))
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
}
