package format

import (
	"fmt"
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	check(t, []readCase{
		{name: "matter.md", content: "---\ntitle: Whales\nyear: 1851\nagent: 007\nday: 2024-01-31\ntags: [a, \"2\"]\n---\nText",
			want: `|Whales||Text|{"agent":"007","day":"2024-01-31","tags":["a","2"],"title":"Whales","year":1851}`},
		{name: "markup.md", content: "# The *sea*\n\nA [ship](http://x.org) &amp; un**like**ly `a\\*b` 2\\*3 List<Item><br>end\n\n- one\n- two",
			want: "|The sea||The sea\n\nA ship & unlikely a\\*b 2*3 List<Item> end\n\none\ntwo|{}"},
		{name: "late heading.md", content: "Text\n\n# Part", want: "|||Text\n\nPart|{}"},
		{name: "rules.md", content: "---\nJust prose\n\n---\nMore", want: "|||Just prose\n\nMore|{}"},
		{name: "blocks.md", content: "|a|b|\n|-|-|\n|c|d|\n\n<div>in<script>x</script></div>\n\n```go\ncode\n```", want: "|||a\tb\nc\td\n\nin\n\ncode|{}"},
		{name: "dense.md", content: "*a*\n\n" + strings.Repeat("[b](", 100_000) + "\n\n*c*", want: "|||a\n\n[b]([b](…\n\nc|{}"},
		{name: "picture.md", content: "a ![b](data:" + strings.Repeat("A", 4<<20) + ") c", want: "|||a b c|{}"},
		{name: "alias loop.md", content: "---\na: &x [*x]\n---\nText", want: "…Text|{}"},
	})
}

func TestHTML(t *testing.T) {
	prose := strings.Repeat("The heron stood in the shallows, and waited for a fish. ", 12)
	check(t, []readCase{
		{name: "article.html", content: `<title>Herons</title><nav>Home</nav><div class="sidebar"><a href="/">Shop</a></div>` +
			`<article><p>` + prose + `<script>track()</script></p></article><footer>Legal</footer>`,
			want: "|Herons||" + strings.TrimSpace(prose) + "|{}"},
		{name: "open menu.html", content: `<div id="nav"><a href="/">Home</a><p>` + prose, want: "…The heron stood…"},
		{name: "NUL in a tag.html", content: "<A\x00>Text", want: "|||Text|{}"},
		{name: "short.html", content: "<p>One<b>word</b></p><p hidden>no</p><ul><li>a<li>b&nbsp;c</ul>", want: "|||Oneword\n\na\nb c|{}"},
		{name: "declared.html", content: "<!--" + prose + prose + "--><meta charset=windows-1252><p>caf\xe9", want: "|||café|{}"},
		{name: "equiv.html", content: "<meta http-equiv=Content-Type content='text/html; charset=koi8-r'><p>\xc4\xc1", want: "|||да|{}"},
		{name: "late accent.html", content: "<!--" + prose + prose + "--><p>café", want: "|||café|{}"},
		{name: "closed.xhtml", content: `<head><title/><script src="a"/></head><p>Text</p>`, want: "|||Text|{}"},
	})
}

func TestMail(t *testing.T) {
	const separator = "From ann Mon Jan  4 09:30:00 2021\n"
	check(t, []readCase{
		{name: "coded.eml", content: "Subject: =?iso-8859-1?q?Caf=E9?=\nDate: Mon, 4 Jan 2021 09:30:00 EST\n" +
			"Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\ncaf=E9 op=\nens",
			want: `|Café||café opens|…"date":"2021-01-04T14:30:00Z"}`},
		{name: "parts.eml", content: "Subject: S\nContent-Type: multipart/mixed; boundary=m\n\n" +
			"--m\nContent-Type: multipart/alternative; boundary=a\n\n--a\nContent-Type: text/plain\n\nplain\n" +
			"--a\nContent-Type: text/html\n\n<p>rich</p>\n--a--\n" +
			"--m\nContent-Type: text/plain\nContent-Disposition: attachment; filename=a.txt\n\nattached\n--m--\n",
			want: `|S||plain|{"attachments":["a.txt"],…`},
		{name: "html.eml", content: "Subject: S\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\nPHA+cmljaDwvcD4=", want: "|S||rich|…"},
		{name: "forward.eml", content: "Subject: S\nContent-Type: multipart/mixed; boundary=m\n\n--m\n\nSee this.\n" +
			"--m\nContent-Type: message/rfc822\n\nSubject: Inner\n\nThe news.\n--m--\n", want: "|S||See this.\n\nInner\n\nThe news.|…"},
		{name: "no body.eml", content: "Subject: S", want: "|S|||{}"},
		{name: "box.mbox", content: separator + "Message-ID: <1@x>\n\n>From here\nFrom there on\n\n" +
			separator + "Subject: bad\n\ncaf\xe9\n\n" + separator + "Subject: last\n\nend\n",
			want: "1@x|||From here\nFrom there on|…\nerror: line 8: not UTF-8…|last||end|{}"},
	})
}

func TestMarksLeadToTheSourceLine(t *testing.T) {
	for name, content := range map[string]string{
		"a.txt":   "one\r\n\r\ntwo\r\nthree\r\nthe heron",
		"a.md":    "---\na: 1\n---\n# One\nthe *heron*",
		"b.md":    "one\n\n\n```\nheron\n```",
		"a.html":  "<html>\n<script>\n</script><p\nclass=a>one\nheron</p>",
		"a.eml":   "Subject: heron\n\n\none\nheron",
		"a.jsonl": "\n\n\n\n" + `{"text":"one\nheron"}`,
		"a.csv":   "Birds\n\nid,text\n\n1,heron",
	} {
		if line, _ := place(t, only(t, name, content), "heron"); line != 5 {
			t.Errorf("%s: line %d, want 5", name, line)
		}
	}
}

func TestLongMarkdownIsReadInPieces(t *testing.T) {
	const paragraphs = pieceSize / 4
	doc := only(t, "a.md", "# Top\n\n"+strings.Repeat("*a* b c\n\n", paragraphs)+"heron")
	if doc.Title != "Top" || doc.Text != "Top\n\n"+strings.Repeat("a b c\n\n", paragraphs)+"heron" {
		t.Errorf("title %q and %d bytes of text", doc.Title, len(doc.Text))
	}
	if line, _ := place(t, doc, "heron"); line != 2*paragraphs+3 {
		t.Errorf("line %d", line)
	}
}

func TestDOCXAndEPUB(t *testing.T) {
	check(t, []readCase{
		{name: "a.docx", content: zipped(map[string]string{
			"word/document.xml": `<w:document xmlns:w="w"><w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>Herons</w:t></w:r></w:p>` +
				`<w:p><w:r><w:t>A he</w:t></w:r><w:r><w:t>ron </w:t><w:delText>ran</w:delText><w:instrText>PAGE</w:instrText>` +
				`<w:t>stood</w:t><w:br/><w:t>still</w:t></w:r><Fallback><w:t>copy</w:t></Fallback></w:p></w:document>`,
			"word/footnotes.xml": `<footnotes><p><t>A note</t></p></footnotes>`,
			"docProps/core.xml":  `<core><title>Template</title><creator>Ann</creator></core>`,
		}), want: "|Herons||Herons\n\nA heron stood\nstill\n\nA note|" + `{"author":"Ann"}`},
		{name: "other zip.docx", content: zipped(map[string]string{"a": "b"}), want: "error: cannot read the Word document…"},
		{name: "locked.docx", content: "\xd0\xcf\x11\xe0", want: "error: it has a password…"},
		{name: "a.epub", content: zipped(map[string]string{
			"META-INF/container.xml": `<container><rootfiles><rootfile full-path="b/book.opf"/></rootfiles></container>`,
			"b/book.opf": `<package><metadata><title>Birds</title><creator>Ann</creator></metadata><manifest>` +
				`<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/><item id="z" href="z%201.xhtml" media-type="application/xhtml+xml"/>` +
				`</manifest><spine><itemref idref="z"/><itemref idref="a"/></spine></package>`,
			"b/z 1.xhtml": "<html><head><title/></head><body><p>First</p></body></html>",
			"b/a.xhtml":   "<p>Second</p>",
		}), want: "|Birds||First\n\nSecond|" + `{"author":"Ann"}`},
	})
}

// pdfOf writes a PDF with the given lines on each page. It has no table of
// offsets, which readers rebuild.
func pdfOf(pages ...string) string {
	var kids, objects strings.Builder
	for i, page := range pages {
		content := "BT /F 12 Tf 14 TL 72 720 Td (" + strings.ReplaceAll(page, "\n", ") Tj T* (") + ") Tj ET"
		fmt.Fprintf(&kids, "%d 0 R ", 3+2*i)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R"+
			"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"+
			"%[2]d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", 3+2*i, 4+2*i, len(content), content)
	}
	return fmt.Sprintf("%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"+
		"2 0 obj <</Type/Pages/Count %d/Kids[%s]>> endobj\n%strailer <</Root 1 0 R>>\n", len(pages), &kids, &objects)
}

func TestPDF(t *testing.T) {
	content := pdfOf("A well-known croco-\ndile met a well-\nknown Anglo-\nSaxon in 1066-\n1067 by the \\256eld of the alli-", "gator.", "", "The heron left.")
	check(t, []readCase{
		{name: "a.pdf", content: content,
			want: "|||A well-known crocodile met a well-known Anglo-Saxon in 1066-1067 by the field of the alligator.\n\nThe heron left.|{}"},
		{name: "scan.pdf", content: pdfOf(""), want: "error: the PDF has no text…OCR first"},
		{name: "cut.pdf", content: content[:30], want: "error: damaged PDF…"},
		{name: "text.pdf", content: "words", want: "error: not a PDF file"},
	})
	if _, page := place(t, only(t, "a.pdf", content), "heron"); page != 4 {
		t.Errorf("page %d, want 4", page)
	}
}
