package format

// A mail or news message is headers, an empty line and a MIME body (RFC 5322,
// RFC 2045). The subject is the title and the other headers go to meta. The
// text is the plain body, or else the HTML one; attachments are only named.
//
// An mbox file is messages one after another, each under a line such as
// "From ann@example.org Mon Jan  4 09:30:00 2021" (RFC 4155). Body lines that
// start with "From " have had a ">" put before them.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/mail"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/jhillyerd/enmime/v2"
)

const (
	// maxMIMEParts bounds a message's parts, and so how deep they nest.
	maxMIMEParts = 1000
	// maxForwards is how deep messages within messages are read. Each level
	// parses the rest again.
	maxForwards = 8
)

// mboxSeparator wants a time after the sender, because some programs do not
// escape body lines that start with "From ".
var mboxSeparator = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^From (.* )?(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .*\d:\d\d|^From -?\s*$`)
})

func isSeparator(line []byte) bool {
	return bytes.HasPrefix(line, []byte("From ")) && mboxSeparator().Match(line)
}

func isMbox(head []byte) bool {
	first, rest, _ := bytes.Cut(head, []byte("\n"))
	return isSeparator(first) && isMessage(rest)
}

// isMessage reports whether head is a block of headers, two of them mail's own.
func isMessage(head []byte) bool {
	known := 0
	for line := range bytes.Lines(head) {
		name, _, isHeader := bytes.Cut(line, []byte(":"))
		switch {
		case line[0] == '\n' || line[len(line)-1] != '\n':
			return known >= 2
		case line[0] == ' ' || line[0] == '\t':
			continue
		case !isHeader || bytes.ContainsAny(name, " \t"):
			return false
		}
		switch strings.ToLower(string(name)) {
		case "from", "to", "subject", "date", "message-id", "newsgroups", "path", "received",
			"return-path", "delivered-to", "mime-version":
			known++
		}
	}
	return known >= 2
}

func readMessage(in *input) error {
	if err := in.asText(); err != nil {
		return err
	}
	return emitMessage(in)
}

func emitMessage(in *input) error {
	raw, err := readAll(in.r, MaxText)
	if err != nil {
		return err
	}
	line := 1
	if first, rest, _ := bytes.Cut(raw, []byte("\n")); isSeparator(first) {
		raw, line = rest, 2
	}
	doc, _, err := in.parseMessage(raw, line, 0)
	if err != nil {
		return err
	}
	return in.emit(doc)
}

func readMbox(in *input) error {
	if err := in.asText(); err != nil {
		return err
	}
	return emitMbox(in)
}

// emitMbox keys each message by its Message-ID, which outlives its position.
func emitMbox(in *input) error {
	var raw []byte
	start, tooLong := 1, false
	flush := func() error {
		if tooLong {
			return in.reject(start, errLongLine)
		}
		if len(bytes.TrimSpace(raw)) == 0 {
			return nil
		}
		doc, id, err := in.parseMessage(raw, start, 0)
		if err != nil {
			return in.reject(start, err)
		}
		if doc.Line, doc.Key, doc.Local = start, strings.Trim(id, "<> "), true; doc.Key == "" {
			doc.Key = contentKey(doc.Title, doc.Meta, doc.Text)
		}
		return in.emit(doc)
	}
	lines := newLineReader(in.r)
	for {
		line, err := lines.next()
		switch {
		case errors.Is(err, io.EOF):
			return flush()
		case err != nil && !errors.Is(err, errLongLine):
			return err
		case isSeparator(line):
			if err := flush(); err != nil {
				return err
			}
			raw, start, tooLong = raw[:0], lines.number+1, false
		case err != nil || len(raw) > MaxText:
			tooLong = true
		case line[0] == '>' && bytes.HasPrefix(bytes.TrimLeft(line, ">"), []byte("From ")):
			raw = append(raw, line[1:]...)
		default:
			raw = append(raw, line...)
		}
	}
}

// parseMessage reads the message that starts at a line, and its Message-ID.
// depth counts the messages that it is forwarded in.
func (in *input) parseMessage(raw []byte, line, depth int) (doc Document, id string, err error) {
	parser := enmime.NewParser(enmime.DisableCharacterDetection(true), enmime.MaxMIMEParts(maxMIMEParts),
		enmime.SetCustomParseMediaType(keepBytes), enmime.MultipartWOBoundaryAsSinglePart(true))
	// The blank line ends the headers of a message that has no body.
	root, err := parser.ReadParts(io.MultiReader(bytes.NewReader(raw), strings.NewReader("\n\n")))
	if err != nil {
		return doc, "", fmt.Errorf("not a mail message: %w", err)
	}
	if len(root.Header) == 0 {
		return doc, "", errors.New("not a mail message: it has no headers")
	}
	body := mailBody{depth: depth}
	if err := body.add(in, root); err != nil {
		return doc, "", err
	}
	doc.Text = body.text.String()
	doc.Marks = []Mark{{Line: line}}
	if headers, _, ok := bytes.Cut(raw, []byte("\n\n")); ok {
		if at := bytes.Index(raw[len(headers):], []byte(doc.Text)); at >= 0 {
			doc.Marks[0] = Mark{Line: line + bytes.Count(raw[:len(headers)+at], []byte("\n")), Flows: true}
		}
	}

	var members []member
	if len(body.attachments) > 0 {
		members = append(members, member{"attachments", array(body.attachments)})
	}
	for name, values := range root.Header {
		for _, value := range values {
			text, err := in.decode([]byte(value), body.charset)
			if err != nil {
				return doc, "", fmt.Errorf("header %s: %w", name, err)
			}
			value = oneLine(enmime.DecodeRFC2047(string(text)))
			if name == "Subject" && doc.Title == "" {
				doc.Title = value
				continue
			}
			if name == "Date" {
				if date, err := mail.ParseDate(value); err == nil {
					value = isoDate(date, value)
				}
			}
			members = append(members, member{strings.ToLower(name), cellJSON(value)})
		}
	}
	doc.Meta = object(members)
	return doc, root.Header.Get("Message-Id"), nil
}

// isoDate writes a message's date so that SQL can compare it. Go gives a zone
// name such as EST its offset only on machines in that zone, so RFC 5322's
// names are applied here.
func isoDate(date time.Time, written string) string {
	if zone := written[strings.LastIndexByte(written, ' ')+1:]; len(zone) == 3 {
		hours := map[string]int{"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
		if !strings.ContainsAny(written, "+-") {
			date = time.Date(date.Year(), date.Month(), date.Day(), date.Hour(), date.Minute(), date.Second(), 0,
				time.FixedZone(zone, hours[zone]*3600))
		}
	}
	return date.UTC().Format(time.RFC3339)
}
