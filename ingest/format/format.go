// Package format turns files into documents. It knows text, Markdown, HTML,
// PDF, DOCX, EPUB, mail, JSON, CSV, TSV and XLSX, each also under gzip, and
// nothing about databases or folders.
//
// Files of records are read as streams, so their size does not matter. A bad
// record is reported with its line and reading goes on with the next.
package format

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"
)

// Limits on one input. Reading stops as soon as one is passed.
const (
	// MaxText is the most text in one document, and the size of the largest
	// text file, message or record. Analysis holds a document in memory.
	MaxText = 64 << 20
	// MaxUnpacked is the largest PDF, DOCX, EPUB or XLSX file, and the most
	// that is unpacked from one. Such files are mostly markup and pictures.
	MaxUnpacked = 512 << 20
	// MaxExpansion is how many times its own size a gzip file may grow to,
	// once past MaxText. Prose grows 3 times, logs 30, and a bomb 1,000.
	MaxExpansion = 200
	// MaxNesting is the deepest JSON or YAML value. SQLite's JSON functions
	// stop at 1,000 levels, and real metadata at about ten.
	MaxNesting = 100
)

var (
	// ErrNotDocument is returned for a file of a kind that holds no prose.
	ErrNotDocument = errors.New("not a kind of document that lexchain reads")
	// ErrEncoding is returned for text that is not UTF-8 and does not say what it is.
	ErrEncoding = errors.New("not UTF-8 text")
	// ErrTooLarge is returned for input past one of the limits.
	ErrTooLarge = errors.New("too large")
	// ErrColumns is returned when a table's columns cannot be told apart.
	ErrColumns = errors.New("cannot choose columns")
)

// A Document is a whole file, or one record or message of a file.
type Document struct {
	// Key is a record's id, or a hash of its content if it has none. It is
	// empty if the document is the whole file.
	Key string
	// Local says that Key is unique only within its file: one message is
	// often in several mailboxes.
	Local bool
	Title string
	Label string
	// Text is valid UTF-8 with LF line ends and no NUL.
	Text string
	// Meta is a JSON object with its names in order.
	Meta string
	// Line is the line or spreadsheet row where a record starts, from 1.
	Line int
	// Marks lead from Text to the source file, in order of Offset.
	Marks []Mark
}

// A Mark says where the text from Offset on stands in the source file.
type Mark struct {
	Offset int  // a byte of the document's text
	Line   int  // from 1; 0 if unknown
	Page   int  // from 1; 0 if the format has no pages
	Flows  bool // each newline in the text advances the line
}

// A RecordError is a fault at a line of a file.
type RecordError struct {
	Line int
	Err  error
	// Final says that the rest of the file could not be read. Otherwise only
	// the record at Line is lost.
	Final bool
}

func (e *RecordError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *RecordError) Unwrap() error { return e.Err }

// Options say what a file cannot say for itself. The zero value finds the
// format from the file's name, and columns from their usual names.
type Options struct {
	// Type is an extension, such as "csv", to use in place of the file's own.
	Type string `json:"type,omitempty"`
	// Encoding names the character set of text that is not UTF-8.
	Encoding string `json:"encoding,omitempty"`
	// ID, Title and Label each name a column or JSON field, in any letter case.
	ID    string `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	Label string `json:"label,omitempty"`
	// Text names the columns whose cells, a paragraph each, make the text.
	Text []string `json:"text,omitempty"`
}

// Validate reports a Type or Encoding that is not known.
func (o Options) Validate() error {
	if o.Type != "" && readerFor(o.Type) == nil {
		return fmt.Errorf("unknown type %q: use txt, md, html, pdf, docx, epub, eml, mbox, "+
			"jsonl, json, csv, tsv or xlsx", o.Type)
	}
	_, err := lookupEncoding(o.Encoding)
	return err
}

// Read yields the documents in r, whose file is called name. A *RecordError
// that is not Final stands for one record and is followed by the rest; any
// other error is the last thing yielded.
func Read(ctx context.Context, name string, r io.Reader, opts Options) iter.Seq2[Document, error] {
	return read(input{ctx: ctx, Options: opts}, name, r)
}

// ReadTable is Read for a table of facts about documents: the column opts.ID
// gives each row's Key, and every other column goes to its Meta.
func ReadTable(ctx context.Context, name string, r io.Reader, opts Options) iter.Seq2[Document, error] {
	return read(input{ctx: ctx, Options: opts, metaOnly: true}, name, r)
}

// TypeOf returns the type that a file's name gives it, as for Options.Type,
// and whether such a file may hold documents. A name without an extension has
// the type "" and may; only its content can tell.
func TypeOf(name string) (fileType string, known bool) {
	fileType = extensionOf(name)
	return fileType, readerFor(fileType) != nil
}

// HoldsRecords reports whether files of a type hold many documents.
func HoldsRecords(fileType string) bool {
	switch strings.ToLower(strings.TrimPrefix(fileType, ".")) {
	case "json", "jsonl", "ndjson", "csv", "tsv", "tab", "xlsx", "xlsm", "mbox", "mbx":
		return true
	}
	return false
}

// input is one file being read.
type input struct {
	Options
	ctx      context.Context
	r        *bufio.Reader
	metaOnly bool
	brief    bool // see head
	yield    func(Document, error) bool
}

// errStopped unwinds a reader whose caller wants no more documents.
var errStopped = errors.New("stopped")

func read(settings input, name string, r io.Reader) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		in := settings
		inCaller := false
		in.yield = func(doc Document, err error) bool {
			inCaller = true
			more := yield(doc, err)
			inCaller = false
			return more
		}
		// A parser that panics on a damaged file must cost that file only.
		defer func() {
			if inCaller {
				return
			}
			if cause := recover(); cause != nil {
				yield(Document{}, fmt.Errorf("damaged file: %v", cause))
			}
		}()
		if err := in.run(name, r); err != nil && !errors.Is(err, errStopped) {
			if fault, ok := errors.AsType[*RecordError](err); ok {
				fault.Final = true
			}
			in.yield(Document{}, err)
		}
	}
}

func (in *input) run(name string, r io.Reader) error {
	if err := in.Validate(); err != nil {
		return err
	}
	kind := in.Type
	if kind == "" {
		kind = extensionOf(name)
	}
	reader := readerFor(kind)
	if reader == nil {
		return ErrNotDocument
	}
	in.r = bufio.NewReader(&stickyReader{r: r})
	if err := in.gunzip(); err != nil {
		return err
	}
	return reader(in)
}

// readerFor returns the reader of files with an extension, or nil.
func readerFor(ext string) func(*input) error {
	switch strings.ToLower(strings.TrimPrefix(ext, ".")) {
	case "":
		return readUnnamed
	case "txt", "text", "rst", "adoc", "asciidoc", "org":
		return readText
	case "md", "markdown", "mdown", "mkd", "mdx", "qmd", "rmd":
		return readMarkdown
	case "html", "htm", "xhtml":
		return readHTML
	case "pdf":
		return readPDF
	case "docx":
		return readDOCX
	case "epub":
		return readEPUB
	case "eml":
		return readMessage
	case "mbox", "mbx":
		return readMbox
	case "json":
		return readJSON
	case "jsonl", "ndjson":
		return readJSONL
	case "csv":
		return readCSV
	case "tsv", "tab":
		return readTSV
	case "xlsx", "xlsm":
		return readXLSX
	case "doc", "rtf", "odt", "pages", "xls", "ods", "msg":
		return readUnsupported
	}
	return nil
}

// readUnsupported refuses documents in formats that have no reader, so that
// they are reported and not passed over like pictures.
func readUnsupported(*input) error {
	return errors.New("this format is not read: save it as DOCX, XLSX, PDF, EML or text")
}

// extensionOf returns the extension under any ".gz". The endings of numbered
// files ("msg.1042") and of Maildir names ("1699.M2P7.host:2,S") are none.
func extensionOf(name string) string {
	name = strings.TrimSuffix(strings.ToLower(path.Base(name)), ".gz")
	ext := strings.TrimPrefix(path.Ext(name), ".")
	if strings.Trim(ext, "0123456789") == "" || strings.ContainsAny(ext, " ,:") {
		return ""
	}
	return ext
}

// emit hands a document to the caller.
func (in *input) emit(doc Document) error {
	if len(doc.Text)+len(doc.Title) > MaxText {
		return in.reject(doc.Line, tooLarge(MaxText))
	}
	if doc.Meta == "" {
		doc.Meta = "{}"
	}
	doc.Title = oneLine(doc.Title)
	if !in.yield(doc, nil) {
		return errStopped
	}
	return in.ctx.Err()
}

// reject reports a bad record, or ends the file if line is 0.
func (in *input) reject(line int, cause error) error {
	if line == 0 {
		return cause
	}
	if !in.yield(Document{}, &RecordError{Line: line, Err: cause}) {
		return errStopped
	}
	return in.ctx.Err()
}

func tooLarge(limit int) error {
	return fmt.Errorf("%w: the limit is %d MiB; split it", ErrTooLarge, limit>>20)
}
