package format

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"

	"golang.org/x/net/html/charset"
)

// readArchive opens the input as a zip archive, as DOCX and EPUB files are.
func readArchive(in *input) (*zip.Reader, error) {
	data, err := readAll(in.r, MaxUnpacked)
	if err != nil {
		return nil, err
	}
	return openArchive(data)
}

// openArchive checks the unpacked size before anything is unpacked. The zip
// package refuses a member that is larger than it claims.
func openArchive(data []byte) (*zip.Reader, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("it has a password or is in an old Office format: save a plain copy")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("damaged, or not what its name says: %w", err)
	}
	room := uint64(MaxUnpacked)
	for _, member := range archive.File {
		if member.UncompressedSize64 > room {
			return nil, fmt.Errorf("%w: it unpacks to over %d MiB", ErrTooLarge, MaxUnpacked>>20)
		}
		room -= member.UncompressedSize64
	}
	return archive, nil
}

// withXML calls use with a decoder of one member.
func withXML(archive fs.FS, name string, use func(*xml.Decoder) error) error {
	member, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = member.Close() }()
	decoder := xml.NewDecoder(member)
	decoder.CharsetReader = charset.NewReaderLabel
	if err := use(decoder); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// unmarshalXML reads one member into a struct.
func unmarshalXML[T any](archive fs.FS, name string) (value T, err error) {
	err = withXML(archive, name, func(d *xml.Decoder) error { return d.Decode(&value) })
	return value, err
}
