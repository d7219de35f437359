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
	var (
		bytesIn     = bufio.NewReader(r)
		state       jsonState
		raw         []byte
		line, start = 1, 0
		inArray     bool
		objects     int
	)
	flush := func() error {
		defer func() { raw, state = raw[:0], jsonState{} }()
		if len(raw) > MaxText {
			return record(nil, start, errLongLine)
		}
		return record(raw, start, nil)
	}
	for {
		b, err := bytesIn.ReadByte()
		if err == io.EOF {
			break
		} else if err != nil {
			return err
		}
		if b == '\n' {
			line++
		}
		if len(raw) == 0 {
			switch {
			case b <= ' ' || b == ',':
				continue
			case b == '[' && !inArray, b == ']' && inArray:
				inArray = !inArray
				continue
			case b == '{':
				objects++
			case objects == 0 && inArray:
				return ErrNotDocument // a list of numbers or names
			case !inArray:
				return &RecordError{Line: line, Err: errors.New("invalid JSON: expected an object or an array of them")}
			}
			start = line
		}
		// A value that is not an object ends at the array's next comma or bracket.
		if len(raw) > 0 && state.depth == 0 && !state.inString && (b == ',' || b == ']') {
			inArray = b == ','
			if err := flush(); err != nil {
				return err
			}
			continue
		}
		if state.step(b); len(raw) <= MaxText {
			raw = append(raw, b)
		}
		if state.depth <= 0 && !state.inString && b == '}' {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if len(raw) > 0 || inArray {
		if len(raw) > 0 {
			line = start
		}
		return &RecordError{Line: line, Err: errors.New("invalid JSON: the file ends before this record or its array does")}
	}
	return nil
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
