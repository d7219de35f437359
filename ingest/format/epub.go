package format

// An EPUB file is a zip archive. META-INF/container.xml names a package file,
// whose manifest lists the XHTML chapters and whose spine puts them in order.
// The book is one document.

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"
)

type epubContainer struct {
	Packages []struct {
		Path string `xml:"full-path,attr"`
	} `xml:"rootfiles>rootfile"`
}

type epubPackage struct {
	Titles   []string `xml:"metadata>title"`
	Creators []string `xml:"metadata>creator"`
	Date     string   `xml:"metadata>date"`
	Manifest []struct {
		ID   string `xml:"id,attr"`
		Href string `xml:"href,attr"`
		Type string `xml:"media-type,attr"`
	} `xml:"manifest>item"`
	Spine []struct {
		ID string `xml:"idref,attr"`
	} `xml:"spine>itemref"`
}

func readEPUB(in *input) error {
	archive, err := readArchive(in)
	if err != nil {
		return err
	}
	container, err := unmarshalXML[epubContainer](archive, "META-INF/container.xml")
	if err != nil || len(container.Packages) == 0 {
		return errors.New("not an EPUB book: it has no META-INF/container.xml that names a package")
	}
	packagePath := container.Packages[0].Path
	book, err := unmarshalXML[epubPackage](archive, packagePath)
	if err != nil {
		return err
	}
	chapters := map[string]string{}
	for _, item := range book.Manifest {
		if name, err := url.PathUnescape(item.Href); err == nil && strings.Contains(item.Type, "html") {
			chapters[item.ID] = path.Join(path.Dir(packagePath), name)
		}
	}
	var b builder
	for _, item := range book.Spine {
		name, ok := chapters[item.ID]
		if !ok {
			continue
		}
		delete(chapters, item.ID) // once each, or a short spine could unpack without end
		if err := writeChapter(&b, *in, archive, name); errors.Is(err, ErrEncoding) {
			return fmt.Errorf("%s is not text: the book may be locked by DRM", name)
		} else if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if b.text.Len() > MaxText {
			return tooLarge(MaxText)
		}
	}
	doc := Document{
		Text: b.text.String(),
		Meta: textObject(map[string]string{"author": strings.Join(book.Creators, "; "), "date": book.Date}),
	}
	if len(book.Titles) > 0 {
		doc.Title = book.Titles[0]
	}
	return in.emit(doc)
}

func writeChapter(b *builder, in input, archive fs.FS, name string) error {
	member, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = member.Close() }()
	in.r = bufio.NewReader(member)
	if err := in.asText(); err != nil {
		return err
	}
	raw, err := readAll(in.r, MaxText)
	if err != nil {
		return err
	}
	return in.writeMarkup(b, raw, "")
}

// writeMarkup adds all the text of HTML that is part of another file.
func (in *input) writeMarkup(b *builder, raw []byte, charset string) error {
	if charset == "" {
		charset = declaredCharset(raw)
	}
	source, err := in.decode(raw, charset)
	if err != nil {
		return err
	}
	page, err := parseHTML(source, 0)
	if err == nil {
		writeHTML(b, page)
	}
	return err
}
