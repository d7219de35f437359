package format

// A DOCX file is a zip archive of XML (ECMA-376). The body is paragraphs (p)
// of runs (r) of text (t), and a word may be split over several runs. Notes
// follow the body. Page headers, comments and deleted text are left out.

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

type docxRelationships struct {
	List []struct {
		Type   string `xml:"Type,attr"`
		Target string `xml:"Target,attr"`
	} `xml:"Relationship"`
}

type docxProperties struct {
	Title   string `xml:"title"`
	Creator string `xml:"creator"`
	Created string `xml:"created"`
}

func readDOCX(in *input) error {
	archive, err := readArchive(in)
	if err != nil {
		return err
	}
	// Word on the web calls the body document2.xml; the relationships say so.
	body := "word/document.xml"
	relationships, _ := unmarshalXML[docxRelationships](archive, "_rels/.rels")
	for _, r := range relationships.List {
		if strings.HasSuffix(r.Type, "/officeDocument") {
			body = strings.TrimPrefix(r.Target, "/")
		}
	}
	var w wordText
	if err := withXML(archive, body, w.read); err != nil {
		return fmt.Errorf("cannot read the Word document: %w", err)
	}
	for _, notes := range []string{"word/footnotes.xml", "word/endnotes.xml"} {
		if err := withXML(archive, notes, w.read); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot read the Word document: %w", err)
		}
	}
	properties, _ := unmarshalXML[docxProperties](archive, "docProps/core.xml") // they are optional
	if w.title == "" {
		w.title = properties.Title
	}
	return in.emit(Document{
		Title: w.title,
		Text:  w.text.String(),
		Meta:  textObject(map[string]string{"author": properties.Creator, "date": properties.Created}),
	})
}

type wordText struct {
	builder
	title string // the first paragraph in the Title style
}

func (w *wordText) read(d *xml.Decoder) error {
	inText, titleFrom := false, -1
	for w.text.Len() <= MaxText {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			if inText {
				w.words(string(token), 0)
			}
		case xml.StartElement:
			switch token.Name.Local {
			case "t":
				inText = true
			case "p":
				w.gap("\n\n")
			case "tab":
				w.gap("\t")
			case "br", "cr":
				w.gap("\n")
			case "noBreakHyphen":
				w.write("-", 0)
			case "pStyle":
				if len(token.Attr) > 0 && token.Attr[0].Value == "Title" && w.title == "" {
					titleFrom = w.text.Len()
				}
			case "Fallback", "moveFrom": // second copies of text boxes and of moved text
				if err := d.Skip(); err != nil {
					return err
				}
			}
		case xml.EndElement:
			if inText = false; token.Name.Local == "p" {
				if w.gap("\n\n"); titleFrom >= 0 {
					w.title, titleFrom = w.text.String()[titleFrom:], -1
				}
			}
		}
	}
	return tooLarge(MaxText)
}
