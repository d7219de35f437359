package format

// PDF text comes from PDFium, Chrome's PDF library, compiled to WebAssembly.
// It runs with no access to files. Compiling it takes seconds, so that is done
// at the first PDF, and the result is kept in the user's cache folder.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/text/unicode/norm"
)

const (
	// maxPDFReaders bounds the copies of PDFium, each of which holds a file.
	maxPDFReaders = 4
	// pdfMemoryPages gives each copy MaxUnpacked, in WebAssembly's 64 KiB pages.
	pdfMemoryPages = MaxUnpacked >> 16
)

var pdfReaders = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(pdfMemoryPages).
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	start := func(config wazero.RuntimeConfig) (pdfium.Pool, error) {
		return webassembly.Init(webassembly.Config{
			Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
			MaxTotal: maxPDFReaders, MaxIdle: maxPDFReaders,
			RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		})
	}
	// A cache that is absent, read-only or damaged only costs time.
	if dir, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "lexchain")); err == nil {
			if pool, err := start(config.WithCompilationCache(cache)); err == nil {
				return pool, nil
			}
		}
	}
	return start(config)
})

func readPDF(in *input) error {
	data, err := readAll(in.r, MaxUnpacked)
	if err != nil {
		return err
	}
	doc, err := parsePDF(in.ctx, data)
	if err != nil {
		return err
	}
	return in.emit(doc)
}

func parsePDF(ctx context.Context, data []byte) (doc Document, err error) {
	if !strings.Contains(string(data[:min(len(data), headSize)]), "%PDF-") {
		return doc, errors.New("not a PDF file")
	}
	pool, err := pdfReaders()
	if err != nil {
		return doc, fmt.Errorf("cannot start the PDF reader: %w", err)
	}
	reader, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return doc, fmt.Errorf("cannot start the PDF reader: %w", err)
	}
	defer func() { _ = reader.Close() }()
	opened, err := reader.OpenDocument(&requests.OpenDocument{
		FileReader: bytes.NewReader(data), FileReaderSize: int64(len(data)),
	})
	if errors.Is(err, pdferrors.ErrPassword) {
		return doc, errors.New("the PDF needs a password: save a copy without one")
	} else if err != nil {
		return doc, damagedPDF(err)
	}
	pages, err := pdfPages(ctx, reader, opened.Document)
	if err != nil {
		return doc, err
	}
	if doc.Text, doc.Marks = joinPages(pages); doc.Text == "" {
		return doc, errors.New("the PDF has no text, and may be a scan: run it through OCR first")
	}
	property := func(tag string) string {
		found, err := reader.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: opened.Document, Tag: tag})
		if err != nil {
			return ""
		}
		return found.Value
	}
	doc.Title, doc.Meta = pdfTitle(property("Title")), textObject(map[string]string{"author": property("Author")})
	return doc, nil
}

// damagedPDF words a failure of PDFium, which traps when it runs out of memory.
func damagedPDF(err error) error {
	if strings.Contains(err.Error(), "wasm stack trace") {
		return fmt.Errorf("damaged PDF, or one that unpacks to over %d MiB", MaxUnpacked>>20)
	}
	return fmt.Errorf("damaged PDF: %w", err)
}

// pdfTitle drops the placeholders that programs write for want of a title.
func pdfTitle(title string) string {
	lower := strings.ToLower(strings.TrimSpace(title))
	if lower == "untitled" || strings.HasPrefix(lower, "microsoft word - ") {
		return ""
	}
	return title
}

func pdfPages(ctx context.Context, reader pdfium.Pdfium, file references.FPDF_DOCUMENT) ([]string, error) {
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file})
	if err != nil {
		return nil, damagedPDF(err)
	}
	var pages []string
	for i, size := 0, 0; i < count.PageCount; i++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		page, err := reader.GetPageText(&requests.GetPageText{
			Page: requests.Page{ByIndex: &requests.PageByIndex{Document: file, Index: i}},
		})
		if err != nil {
			return nil, fmt.Errorf("page %d: %w", i+1, damagedPDF(err))
		}
		if size += len(page.Text); size > MaxText {
			return nil, tooLarge(MaxText)
		}
		pages = append(pages, page.Text)
	}
	return pages, nil
}

// lineEndHyphen stands for a hyphen and the line end after it, as in PDFium.
const lineEndHyphen = "\x02"

// joinPages makes one text of pages, with a mark for each. A word that a
// hyphen breaks at a line's end is rejoined, unless the document elsewhere
// writes it with the hyphen ("well-known") or it goes on with a capital.
func joinPages(pages []string) (string, []Mark) {
	hyphenated := map[string]bool{}
	for i, page := range pages {
		pages[i] = plainPDFText(page)
		for word := range strings.FieldsFuncSeq(pages[i], func(r rune) bool { return r != '-' && notLetter(r) }) {
			if strings.Contains(word, "-") {
				hyphenated[strings.ToLower(word)] = true
			}
		}
	}
	var text strings.Builder
	var marks []Mark
	before := "" // the piece that came last, if a line-end hyphen ended it
	for i, page := range pages {
		if page == "" {
			continue
		}
		if text.Len() > 0 && before == "" {
			text.WriteString("\n\n")
		}
		marks = append(marks, Mark{Offset: text.Len(), Page: i + 1})
		for piece := range strings.SplitAfterSeq(page, lineEndHyphen) {
			if piece == "" {
				continue
			}
			if before != "" {
				left := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
				right := piece[:len(piece)-len(strings.TrimLeftFunc(piece, unicode.IsLetter))]
				first, _ := utf8.DecodeRuneInString(right)
				keep := left != strings.ToUpper(left) && unicode.IsUpper(first)
				if keep || left == "" || right == "" || hyphenated[strings.ToLower(left+"-"+right)] {
					text.WriteByte('-')
				}
			}
			whole, broken := strings.CutSuffix(piece, lineEndHyphen)
			if before = ""; broken {
				before = whole
			}
			text.WriteString(whole)
		}
	}
	return text.String(), marks
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

// plainPDFText spells out ligatures, drops control characters and marks every
// kind of line-end hyphen in one way.
func plainPDFText(page string) string {
	var plain strings.Builder
	for _, r := range strings.TrimSpace(clean(page)) + "\n" {
		switch {
		case r == 2 || r == 0xfffe:
			plain.WriteString(lineEndHyphen)
		case r >= 'ﬀ' && r <= 'ﬆ':
			plain.WriteString(norm.NFKC.String(string(r)))
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			plain.WriteRune(r)
		}
	}
	hyphens := strings.NewReplacer(" -\n", " -\n", "--\n", "--\n", "-\n", lineEndHyphen, "\u2010\n", lineEndHyphen,
		"\u00ad\n", lineEndHyphen, "\u00ad", "", lineEndHyphen+"\n", lineEndHyphen)
	return strings.TrimSpace(hyphens.Replace(plain.String()))
}
