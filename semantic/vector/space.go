package vector

import (
	"encoding/binary"
	"errors"
	"math"
	"sort"
)

// ErrDamaged reports stored vectors that this package did not write.
var ErrDamaged = errors.New("the stored vectors are damaged")

// Buckets is the number of parts in which a Space is stored.
const Buckets = 32

// A Space is what has been fitted to a corpus: how common each feature is, and
// the basis of the latent vectors. It is read in place, a bucket at a time, so
// that a search pays only for the features that it asks about.
//
// A feature's bucket is the top 5 of its 37 bits. All numbers are little-endian.
//
//	header  = documents:u32 offset:f32...          one offset for each dimension
//	weights = (hash:u32 documents:u32 row:u16)...  by the low 32 bits of the feature
//	basis   = (scale:f32 value:i8...)...           row 0 means none; the first is 1
//
// Features found in only one document are not listed. The zero Space knows no
// features and has no dimensions.
type Space struct {
	Documents int       // how many it was fitted to
	Offset    []float32 // the projection of their mean
	// Weights and Basis return a bucket, or nil if it is empty.
	Weights, Basis func(bucket int) ([]byte, error)
}

const weightSize = 10

// Dimensions returns the length of a latent vector.
func (s *Space) Dimensions() int { return len(s.Offset) }

// Header returns the stored form of Documents and Offset.
func (s *Space) Header() []byte {
	return appendFloats(binary.LittleEndian.AppendUint32(nil, uint32(s.Documents)), s.Offset...)
}

// SetHeader reads what Header returned.
func (s *Space) SetHeader(header []byte) (err error) {
	if len(header) < 4 {
		return ErrDamaged
	}
	s.Documents = int(binary.LittleEndian.Uint32(header))
	s.Offset, err = floats(header[4:])
	return err
}

// entry is a feature's record in a Space.
type entry struct {
	documents int // 0 if it is not listed
	row       int
}

func (s *Space) lookup(f Feature) (entry, error) {
	if s.Weights == nil {
		return entry{}, nil
	}
	data, err := s.Weights(int(f >> 32))
	if err != nil {
		return entry{}, err
	}
	n := len(data) / weightSize
	hash := func(i int) uint32 { return binary.LittleEndian.Uint32(data[i*weightSize:]) }
	i := sort.Search(n, func(i int) bool { return hash(i) >= uint32(f) })
	if i == n || hash(i) != uint32(f) {
		return entry{}, nil
	}
	record := data[i*weightSize:]
	return entry{int(binary.LittleEndian.Uint32(record[4:])), int(binary.LittleEndian.Uint16(record[8:]))}, nil
}

const (
	// idfFloor keeps a feature that is in every document from weighing nothing,
	// which in a corpus of two or three is most of them.
	idfFloor = 0.25
	// rareWeight discounts a feature found in one document. It cannot make two
	// fitted documents alike, but a later pair may share it.
	rareWeight = 0.5
)

// IDF returns the weight of a feature, and whether two or more of the fitted
// documents have it.
func (s *Space) IDF(f Feature) (idf float32, shared bool, err error) {
	e, err := s.lookup(f)
	return s.idf(e), e.documents > 0, err
}

func (s *Space) idf(e entry) float32 {
	n := float64(s.Documents)
	if e.documents == 0 {
		return float32(rareWeight * (math.Log(n/2+1) + idfFloor))
	}
	return float32(math.Log((n+1)/(min(float64(e.documents), n)+1)) + idfFloor)
}

// basisRow decodes a feature's row of the basis into dst.
func (s *Space) basisRow(dst []float32, f Feature, e entry) error {
	data, err := s.Basis(int(f >> 32))
	if err != nil {
		return err
	}
	size := 4 + len(dst)
	if e.row*size > len(data) {
		return ErrDamaged
	}
	record := data[(e.row-1)*size:][:size]
	scale := floatAt(record)
	if !finite(scale) {
		return ErrDamaged
	}
	for i, b := range record[4:] {
		dst[i] = scale * float32(int8(b))
	}
	return nil
}

func appendFloats(data []byte, values ...float32) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}

func floatAt(data []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data)) }

func floats(data []byte) ([]float32, error) {
	if len(data)%4 != 0 {
		return nil, ErrDamaged
	}
	values := make([]float32, len(data)/4)
	for i := range values {
		if values[i] = floatAt(data[4*i:]); !finite(values[i]) {
			return nil, ErrDamaged
		}
	}
	return values, nil
}

// finite reports whether v is a number of a size that this package could store.
func finite(v float32) bool { return v > -1e9 && v < 1e9 }
