package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xuri/excelize/v2"
)

// TestFormats runs a script that needs files which a script cannot hold.
func TestFormats(t *testing.T) {
	cache, _ := os.UserCacheDir()
	testscript.Run(t, testscript.Params{
		Dir:  filepath.Join("testdata", "formats"),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", cache) // where the PDF reader is compiled already
			for name, content := range binaryFiles(t) {
				if err := os.WriteFile(filepath.Join(env.WorkDir, "in", name), content, 0o666); err != nil {
					return err
				}
			}
			return nil
		},
	})
}

func binaryFiles(t *testing.T) map[string][]byte {
	succeed := func(err error) {
		if err != nil {
			t.Error(err)
		}
	}
	write := func(w io.Writer, text string) {
		_, err := io.WriteString(w, text)
		succeed(err)
	}
	zipped := func(namesAndContents ...string) []byte {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		for i := 0; i < len(namesAndContents); i += 2 {
			member, err := archive.Create(namesAndContents[i])
			succeed(err)
			write(member, namesAndContents[i+1])
		}
		succeed(archive.Close())
		return out.Bytes()
	}
	var packed, sheet bytes.Buffer
	packer := gzip.NewWriter(&packed)
	write(packer, "id\ttext\r\ntsv\tA heron in a table.\r\n")
	succeed(packer.Close())
	book := excelize.NewFile()
	succeed(book.SetSheetRow("Sheet1", "A2", &[]string{"ID", "Body"}))
	succeed(book.SetSheetRow("Sheet1", "A3", &[]string{"xlsx", "A heron in a sheet."}))
	succeed(book.Write(&sheet))
	return map[string][]byte{
		"a.tsv.gz": packed.Bytes(),
		"a.xlsx":   sheet.Bytes(),
		"a.docx":   zipped("word/document.xml", "<document><p><t>A heron in Word.</t></p></document>"),
		"a.epub": zipped("META-INF/container.xml", `<c><rootfiles><rootfile full-path="p"/></rootfiles></c>`,
			"p", `<p><manifest><item id="a" href="a" media-type="text/html"/></manifest><spine><itemref idref="a"/></spine></p>`,
			"a", "<p>A heron in a book.</p>"),
		"wide.txt":  []byte("\xff\xfeA\x00 \x00h\x00e\x00r\x00o\x00n\x00"),
		"latin.txt": []byte("A heron in a caf\xe9."),
	}
}
