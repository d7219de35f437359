package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// jsonState follows JSON byte by byte, just enough to know how deep it is and
// whether it is in a string. Unlike a parser, it survives a syntax error.
type jsonState struct {
	depth           int
	inString, inEsc bool
}

func (s *jsonState) step(b byte) {
	switch {
	case s.inEsc:
		s.inEsc = false
	case s.inString:
		s.inEsc, s.inString = b == '\\', b != '"'
	case b == '"':
		s.inString = true
	case b == '{' || b == '[':
		s.depth++
	case b == '}' || b == ']':
		s.depth--
	}
}

// nesting returns how deep a JSON value goes.
func nesting(value []byte) (deepest int) {
	var s jsonState
	for _, b := range value {
		s.step(b)
		deepest = max(deepest, s.depth)
	}
	return deepest
}

// splitJSON calls record for each element of a top-level array and for each
// top-level object, with its first line, holding only one in memory.
func splitJSON(r io.Reader, record func(raw []byte, line int, err error) error) error {
	bytesIn, s := bufio.NewReader(r), jsonSplitter{record: record, line: 1}
	for {
		b, err := bytesIn.ReadByte()
		if errors.Is(err, io.EOF) {
			return s.end()
		} else if err != nil {
			return err
		}
		if b == '\n' {
			s.line++
		}
		if len(s.raw) == 0 {
			err = s.between(b)
		} else {
			err = s.within(b)
		}
		if err != nil {
			return err
		}
	}
}

type jsonSplitter struct {
	record      func(raw []byte, line int, err error) error
	state       jsonState
	raw         []byte // the record so far
	line, start int
	inArray     bool
	objects     int
}

// between takes a byte that comes before a record, or starts one.
func (s *jsonSplitter) between(b byte) error {
	switch {
	case b <= ' ' || b == ',':
		return nil
	case b == '[' && !s.inArray, b == ']' && s.inArray:
		s.inArray = !s.inArray
		return nil
	case b == '{':
		s.objects++
	case s.objects == 0 && s.inArray:
		return ErrNotDocument // a list of numbers or names
	case !s.inArray:
		return &RecordError{Line: s.line, Err: errors.New("invalid JSON: expected an object or an array of them")}
	}
	s.start = s.line
	return s.within(b)
}

// within takes a byte of a record. A value that is not an object ends at the
// array's next comma or bracket.
func (s *jsonSplitter) within(b byte) error {
	if len(s.raw) > 0 && s.state.depth == 0 && !s.state.inString && (b == ',' || b == ']') {
		s.inArray = b == ','
		return s.flush()
	}
	if s.state.step(b); len(s.raw) <= MaxText {
		s.raw = append(s.raw, b)
	}
	if s.state.depth <= 0 && !s.state.inString && b == '}' {
		return s.flush()
	}
	return nil
}

func (s *jsonSplitter) flush() error {
	defer func() { s.raw, s.state = s.raw[:0], jsonState{} }()
	if len(s.raw) > MaxText {
		return s.record(nil, s.start, errLongLine)
	}
	return s.record(s.raw, s.start, nil)
}

func (s *jsonSplitter) end() error {
	if len(s.raw) > 0 {
		s.line = s.start
	} else if !s.inArray {
		return nil
	}
	return &RecordError{Line: s.line, Err: errors.New("invalid JSON: the file ends before this record or its array does")}
}

// mendJSON rewrites what common programs and editors write although JSON
// forbids it, where the meaning is plain: Python's NaN and Infinity become
// null, and a comma before a closing bracket goes.
func mendJSON(raw []byte) []byte {
	var state jsonState
	mended := make([]byte, 0, len(raw))
scan:
	for len(raw) > 0 {
		if !state.inString {
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if rest, ok := bytes.CutPrefix(raw, []byte(word)); ok {
					mended, raw = append(mended, "null"...), rest
					continue scan
				}
			}
			if raw[0] == '}' || raw[0] == ']' {
				mended = bytes.TrimSuffix(bytes.TrimRight(mended, " \t\n"), []byte(","))
			}
		}
		state.step(raw[0])
		mended, raw = append(mended, raw[0]), raw[1:]
	}
	return mended
}
