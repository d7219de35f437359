package format

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// gunzip unpacks the input if it starts as gzip does, whatever its name.
func (in *input) gunzip() error {
	if magic, _ := in.r.Peek(3); string(magic) != "\x1f\x8b\x08" {
		return nil
	}
	packed := &countingReader{r: in.r}
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return fmt.Errorf("damaged gzip file: %w", err)
	}
	in.r = bufio.NewReader(&gzipGuard{packed: packed, unpacked: countingReader{r: unpacked}})
	return nil
}

type countingReader struct {
	r io.Reader
	n int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

// gzipGuard enforces MaxExpansion.
type gzipGuard struct {
	packed   *countingReader
	unpacked countingReader
}

func (g *gzipGuard) Read(p []byte) (int, error) {
	if g.unpacked.n > MaxText && g.unpacked.n > MaxExpansion*g.packed.n {
		return 0, fmt.Errorf("%w: it unpacks to over %d times its size; unpack it first",
			ErrTooLarge, MaxExpansion)
	}
	n, err := g.unpacked.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("damaged gzip file: %w", err)
	}
	return n, err
}
