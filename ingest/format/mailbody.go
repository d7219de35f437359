package format

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/jhillyerd/enmime/v2"
	"github.com/jhillyerd/enmime/v2/mediatype"
)

// keepBytes tells enmime that every part is UTF-8 unless its charset is one
// that only a declaration can reveal. It then leaves the bytes for decode,
// where otherwise it would guess at them.
func keepBytes(header string) (string, map[string]string, []string, error) {
	kind, params, invalid, err := mediatype.Parse(header)
	if params == nil {
		params = map[string]string{}
	}
	charset := strings.ToLower(params["charset"])
	if !strings.HasPrefix(charset, "utf-16") && !strings.HasPrefix(charset, "iso-2022") && charset != "utf-7" {
		params["charset"] = "utf-8"
	}
	return kind, params, invalid, err
}

// mailBody gathers the text of a message's parts.
type mailBody struct {
	builder
	charset     string // the first that a part declares
	attachments []string
	depth       int
}

func (m *mailBody) add(in *input, part *enmime.Part) error {
	kind := part.ContentType
	_, params, _, _ := mediatype.Parse(part.Header.Get("Content-Type")) // enmime has accepted it
	if m.charset == "" {
		m.charset = params["charset"]
	}
	m.gap("\n\n")
	switch {
	case part.FirstChild != nil:
		// Alternatives come plainest first; one that has text is enough.
		before := m.text.Len()
		for child := part.FirstChild; child != nil; child = child.NextSibling {
			if kind == "multipart/alternative" && m.text.Len() > before {
				break
			}
			if err := m.add(in, child); err != nil {
				return err
			}
		}
	case kind == "message/rfc822" && m.depth < maxForwards && len(bytes.TrimSpace(part.Content)) > 0:
		inner, _, err := in.parseMessage([]byte(clean(string(part.Content))), 0, m.depth+1)
		if err != nil {
			return fmt.Errorf("forwarded message: %w", err)
		}
		m.write(inner.Title, 0)
		m.gap("\n\n")
		m.write(inner.Text, 0)
	case part.Disposition == "attachment" || kind != "" && kind != "text" && !strings.HasPrefix(kind, "text/") &&
		!strings.HasPrefix(kind, "multipart/"):
		if part.FileName != "" {
			m.attachments = append(m.attachments, quote(part.FileName))
		}
	case kind == "text/html":
		return in.writeMarkup(&m.builder, part.Content, params["charset"])
	default:
		for _, fault := range part.Errors {
			if fault.Severe && fault.Name != enmime.ErrorMalformedHeader {
				return fmt.Errorf("damaged message body: %w", fault)
			}
		}
		text, err := in.decode(part.Content, params["charset"])
		if err != nil {
			return err
		}
		m.write(strings.TrimLeft(strings.TrimRight(clean(string(text)), " \t\n"), "\n"), 0)
	}
	return nil
}
