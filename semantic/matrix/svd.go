package matrix

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

const (
	// oversampling is the number of spare directions carried along, which makes
	// the last of the wanted ones converge.
	oversampling = 12
	// powerSteps is how often the subspace is multiplied by A·Aᵀ. The singular
	// values of text fall slowly, so fewer than three blur the topics.
	powerSteps = 3
	// gramGrain is the number of rows in one partial Gram matrix.
	gramGrain = 512
	// A direction is rounding noise when its eigenvalue is under this share of
	// the largest: squared float32 precision while the subspace is refined, and
	// a safe margin above float32 precision in the result.
	subspaceNoise = 1e-13
	resultNoise   = 1e-5
)

// SVD returns the first dims right singular vectors of m with its mean row
// subtracted, as the columns of basis, strongest first. There are fewer if the
// rank is lower, and none if all rows are equal. A row x has the latent form
// x × basis − offset.
//
// This is randomised subspace iteration: Halko, Martinsson & Tropp (2011),
// Algorithms 4.4 and 5.1. It orthonormalises only on the side of the rows,
// which for documents is the short one, and through the small Gram matrix,
// which costs a fraction of a QR factorisation. m is never centred itself, as
// that would make it dense: centring the columns of the product does the same.
func SVD(m *Sparse, dims int, seed uint64) (basis *Dense, offset []float32) {
	width := min(dims+oversampling, m.Rows())
	if dims <= 0 || width == 0 {
		return NewDense(m.Columns, 0), nil
	}
	transposed := m.Transpose()
	wide := NewDense(m.Columns, width)
	covariance := func(q *Dense) *Dense { // A·Aᵀ·q, for a q with centred columns
		transposed.mulInto(wide, q)
		y := m.Mul(wide)
		y.Centre()
		return y
	}

	q := NewDense(m.Rows(), width)
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range q.Values {
		q.Values[i] = random.Float32() - 0.5
	}
	q.Centre()
	for range powerSteps {
		y := covariance(q)
		q = y.Mul(whitening(gram(y, y), width, subspaceNoise, 0))
		q.Centre()
	}

	// With qᵀ·A·Aᵀ·q = W·Σ²·Wᵀ, the right singular vectors are Aᵀ·q·W·Σ⁻¹.
	least := resultNoise * resultNoise * float64(Dot(m.Values, m.Values))
	transposed.mulInto(wide, q.Mul(whitening(gram(q, covariance(q)), dims, resultNoise, least)))
	return wide, meanRow(transposed).Mul(wide).Values
}

// meanRow returns the mean row of a matrix, given its transpose.
func meanRow(transposed *Sparse) *Dense {
	mean := NewDense(1, transposed.Rows())
	for column := range mean.Values {
		_, values := transposed.Row(column)
		var sum float64
		for _, value := range values {
			sum += float64(value)
		}
		mean.Values[column] = float32(sum / float64(transposed.Columns))
	}
	return mean
}

// gram returns aᵀ·b, which must be symmetric, or nil if it has no columns. It
// works in float64, because the product squares the condition number.
func gram(a, b *Dense) *mat.SymDense {
	n := a.Columns
	if n == 0 {
		return nil
	}
	parts := make([]*mat.SymDense, (a.Rows+gramGrain-1)/gramGrain)
	Parallel(a.Rows, gramGrain, func(lo, hi int) {
		left := a.columns64(lo, hi)
		right := left
		if b != a {
			right = b.columns64(lo, hi)
		}
		part := mat.NewSymDense(n, nil)
		for i := range n {
			for j := i; j < n; j++ {
				part.SetSym(i, j, mat.Dot(left[i], right[j]))
			}
		}
		parts[lo/gramGrain] = part
	})
	for _, part := range parts[1:] {
		parts[0].AddSym(parts[0], part)
	}
	return parts[0]
}

// columns64 returns each column of the rows from lo to hi.
func (m *Dense) columns64(lo, hi int) []*mat.VecDense {
	columns := make([]*mat.VecDense, m.Columns)
	for j := range columns {
		values := make([]float64, hi-lo)
		for i := range values {
			values[i] = float64(m.Values[(lo+i)*m.Columns+j])
		}
		columns[j] = mat.NewVecDense(len(values), values)
	}
	return columns
}

// whitening returns W·Λ^-½ for g = W·Λ·Wᵀ, keeping at most limit eigenvalues,
// the largest first, and none under share × the largest or under least.
func whitening(g *mat.SymDense, limit int, share, least float64) *Dense {
	if g == nil {
		return &Dense{}
	}
	n := g.SymmetricDim()
	var eigen mat.EigenSym
	if !eigen.Factorize(g, true) {
		return NewDense(n, 0)
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil) // ascending
	least = max(least, share*values[n-1])
	kept := 0
	for kept < min(limit, n) && values[n-1-kept] > least {
		kept++
	}
	w := NewDense(n, kept)
	for j := range kept {
		scale := 1 / math.Sqrt(values[n-1-j])
		for i := range n {
			w.Row(i)[j] = float32(vectors.At(i, n-1-j) * scale)
		}
	}
	return w
}
