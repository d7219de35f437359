package format

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func TestJSON(t *testing.T) {
	const a, b = `{"id":"a","text":"one"}`, `{"id":"b","text":"two"}`
	const both = "a|||one|{}\nb|||two|{}"
	check(t, []readCase{
		{name: "fields.jsonl", content: `{"z":{"b":1, "a":"\u00e9"},"_ID":7.0,"Title":"T","TEXT":"x\r\ny\u0000z","label":3,"n":1.50}`,
			want: "7|T|3|x\ny z|" + `{"n":1.50,"z":{"a":"é","b":1}}`},
		{name: "loose names.jsonl", content: `{"key":"k","body":"x","category":"c"}`, want: `k||c|x|{"category":"c","key":"k"}`},
		{name: "big id.jsonl", content: `{"id":12345678901234567890,"text":"x"}`, want: "12345678901234567890|||x|{}"},
		{name: "title only.jsonl", content: `{"id":1,"title":"T"}`, want: "1|T|||{}"},
		{name: "empty text.jsonl", content: `{"id":1,"text":""}`, want: "1||||{}"},
		{name: "mongo.jsonl", content: `{"_id":{"$oid":"5f"},"text":["x","y"]}`, want: "5f|||x\n\ny|{}"},
		{name: "python.jsonl", content: `{"id":1,"text":"NaN","n":NaN}`, want: `1|||NaN|{"n":null}`},
		{name: "cut emoji.jsonl", content: `{"id":1,"text":"x\ud83d"}`, want: "1|||x\ufffd|{}"},
		{name: "blank lines.jsonl", content: "\n" + a + "\n \n\ufeff" + b, want: both},
		{name: "array.jsonl", content: "[" + a + "," + b + "]", want: both},
		{name: "lines.json", content: a + "\n" + b, want: both},
		{name: "pretty.jsonl", content: "{\n\"id\":\"a\",\n\"text\":\"one\",\n}\n" + b, want: both},
		{name: "wrapped.json", content: `{"count":2,"data":[` + a + "," + b + "]}", want: both},
		{name: "wrapped late.json", content: "\n" + `{"title":"Export","data":[` + a + "," + b + "]}", want: both},
		{name: "list in a record.jsonl", content: `{"id":1,"title":"T","by":[{"n":"A"}]}`, want: `1|T|||{"by":[{"n":"A"}]}`},
		{name: "bad lines.jsonl", content: a + "\n{\"id\":\n[1]\n{\"id\":3}\n{\"text\":{}}\n" + a + b + "\n" + b,
			want: "a|||one|{}\nerror: line 2: invalid JSON…line 3: not a JSON object…line 4: …--text…" +
				"line 5: \"text\" is an object…line 6: invalid JSON: more…\nb|||two|{}"},
		{name: "bad first.jsonl", content: "{\"id\":3}\n" + b, want: "error: line 1: …\nb|||two|{}"},
		{name: "bad elements.json", content: "[" + a + ",\n5,\n{\"id\" 1},\n" + b + "]",
			want: "a|||one|{}\nerror: line 2: not a JSON object…line 3: invalid JSON…\nb|||two|{}"},
		{name: "cut short.json", content: "[" + a + ",\n{\"id\":", want: "a|||one|{}\nerror: line 2: …ends before…"},
		{name: "no text.jsonl", content: "{\"id\":1,\"story\":\"x\"}\n{\"id\":2,\"story\":\"y\"}",
			want: `error: cannot choose columns: of "id", "story", none is named like text; …--label`},
		{name: "chosen.jsonl", content: `{"n":1,"q":"x","a":"y","text":"z"}`,
			opts: Options{ID: "N", Text: []string{"q", "a"}}, want: "1|||x\n\ny|" + `{"text":"z"}`},
		{name: "settings.json", content: `{"name":"app","version":"1"}`, want: "error: not a kind…"},
		{name: "package.json", content: `{"name":"app","description":"An app"}`, want: "error: not a kind…"},
	})
}

func TestRecordsWithoutIDsAreKeyedByContent(t *testing.T) {
	key := func(name, content string) string { return only(t, name, content).Key }
	first := key("a.jsonl", `{"text":"one","year":1851}`)
	if first != key("a.csv", "year,text\n1851,one") {
		t.Error("one record has two keys")
	}
	if first == key("a.jsonl", `{"text":"one","year":1852}`) {
		t.Error("two records have one key")
	}
}

func TestTables(t *testing.T) {
	const one = `1|||one|{"year":1851}`
	check(t, []readCase{
		{name: "case.csv", content: " Doc ID ,BODY,year\n1,one,1851", want: `1|||one|{"Doc ID":1,"year":1851}`},
		{name: "semicolons.csv", content: "id;text;n;m\n1;a, b, c, d, e;3,5;1,234", want: `1|||a, b, c, d, e|{"m":"1,234","n":3.5}`},
		{name: "grouped.csv", content: "id,text,a,b,c,d\n1.0,x,\"1,234\",\"1,234.5\",\"1.234,5\",\"3,5\"", want: `1|||x|{"a":1234,"b":1234.5,"c":1234.5,"d":"3,5"}`},
		{name: "total.csv", content: "id,text,year\n1,one,1851\nTotal,,1851\nSource: us", want: one + "\nerror: line 3: …total…line 4: …not a record"},
		{name: "tabs.csv", content: "id\ttext\tyear\n1\tone\t1851", want: one},
		{name: "sep.csv", content: "sep=:\nid:text:year\n1:one:1851", want: one},
		{name: "titled.csv", content: "Summary,,\nTitle,Stock\n\n,,\nid,text,year\n\n1,one,1851\n,,\n", want: one},
		{name: "joined.csv", content: "id,text,year\n1,one,1851\nid,text,year\n", want: one},
		{name: "spaces.csv", content: "id, text, year,\n1, \"one\" , 1851,,", want: one},
		{name: "one column.csv", content: "text\ncomment\n", want: "…|||comment|{}"},
		{name: "data like a header.csv", content: "n,kind,story\n1,comment,x\n2,post,y", want: `error: …"n", "kind", "story"…--text…`},
		{name: "prose unchosen.csv", content: "title,story\nT,a b c d e f g h i", want: `error: …"title", "story"…--text…`},
		{name: "titles only.csv", content: "id,title,year\n1,T,1851", want: `1|T|||{"year":1851}`},
		{name: "absent.csv", content: "id,text\n1,x", opts: Options{Label: "kind"}, want: `error: …none is named "kind"…`},
		{name: "repeated name.csv", content: "id,text,tag,tag\n1,x,a,b", want: `1|||x|{"tag":["a","b"]}`},
		{name: "stray quotes.csv", content: "id,text\n1,a 5\" disk\n2,\"Hi\" she said\n3,\"x\"", want: "1|||a 5\" disk|{}\n2|||\"Hi\" she said|{}\n3|||x|{}"},
		{name: "open quote.csv", content: "id,text\n1,\"open\n2,two\n3,\"x\"", want: "error: line 2: a quote opens…\n2|||two|{}\n3|||x|{}"},
		{name: "open quote.tsv", content: "id\ttext\n1\t\"open\n2\ttwo", want: "1|||\"open|{}\n2|||two|{}"},
		{name: "extra cell.csv", content: "id,text\n1,\"a\nb\"\n2,a, b\n3,c", want: "1|||a\nb|{}\nerror: line 4: the row has 3 cells…\n3|||c|{}"},
		{name: "big cell.csv", content: "id,text\n1,\"" + strings.Repeat("a line\n", 1_500_000) + "end\"\n2,b", want: "1|||a line…end|{}\n2|||b|{}"},
	})
}

func TestCellTypes(t *testing.T) {
	for cell, want := range map[string]string{
		"1851": "1851", "-0.5": "-0.5", "0": "0", "1.5E+10": "1.5E+10", "−3": "-3", "TRUE": "true",
		"007": `"007"`, "+44": `"+44"`, "1e5": `"1e5"`, "1.": `"1."`, "1.2.3": `"1.2.3"`, "NaN": `"NaN"`,
		"1234567890123456789012": `"1234567890123456789012"`, "2024-01-31": `"2024-01-31"`,
	} {
		if got := cellJSON(cell); got != want {
			t.Errorf("%s: got %s, want %s", cell, got, want)
		}
	}
}

func TestCSVReadsWhatEncodingCSVWrites(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`a[a,;"\t\n é]{0,8}z`), 1, 5).Draw(r, "texts")
		var file bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(r, "separator")
		rows := [][]string{{"id", "text"}}
		var want []string
		for i, text := range texts {
			rows, want = append(rows, []string{fmt.Sprint(i), text}), append(want, fmt.Sprintf("%d|||%s|{}", i, text))
		}
		must(0, w.WriteAll(rows))
		if got := describe(t, "a.csv", file.String(), Options{}); got != strings.Join(want, "\n") {
			r.Fatalf("%q was read as %q", file.String(), got)
		}
	})
}

func TestXLSX(t *testing.T) {
	book := excelize.NewFile()
	must(0, book.SetCellValue("Sheet1", "A1", "A cover sheet"))
	must(book.NewSheet("Books"))
	must(0, book.SetSheetRow("Books", "A1", &[]string{"Our books"}))
	must(0, book.SetSheetRow("Books", "A3", &[]string{"ID", "Text", "code", "price", "day", "agent", "sold"}))
	must(0, book.SetSheetRow("Books", "A5", &[]any{1, "one", "007", 1234.567, time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC), 7, true, "stray"}))
	for cell, code := range map[string]string{"D5": "$#,##0.00", "E5": "d/m/yy", "F5": "000"} {
		must(0, book.SetCellStyle("Books", cell, cell, must(book.NewStyle(&excelize.Style{CustomNumFmt: &code}))))
	}
	content := must(book.WriteToBuffer()).String()
	check(t, []readCase{
		{name: "a.xlsx", content: content,
			want: `1|||one|{"agent":"007","code":"007","column 8":"stray","day":"2024-01-31","price":1234.567,"sold":true}`},
		{name: "b.xlsx", content: content, opts: Options{Text: []string{"story"}}, want: `error: sheet "Books": …"ID", "Text"…`},
		{name: "c.xlsx", content: "id,text", want: "error: damaged…"},
	})
	if line := only(t, "a.xlsx.gz", gzipped(content)).Line; line != 5 {
		t.Errorf("row %d, want 5", line)
	}
}

func TestXLSXReportsASheetOfProseThatItCannotRead(t *testing.T) {
	const prose = "The herons came back to the river in the first week of March."
	workbook := func(rows ...[]string) string {
		book := excelize.NewFile()
		must(0, book.SetSheetRow("Sheet1", "A1", &[]string{"id", "text"}))
		must(0, book.SetSheetRow("Sheet1", "A2", &[]string{"1", "one"}))
		must(book.NewSheet("More"))
		for i, row := range rows {
			must(0, book.SetSheetRow("More", "A"+strconv.Itoa(i+1), &row))
		}
		return must(book.WriteToBuffer()).String()
	}
	const read, reported = "1|||one|{}", `1|||one|{}` + "\n" + `error: sheet "More": …hide the sheet`
	check(t, []readCase{
		{name: "table.xlsx", content: workbook([]string{"id", "Remarks"}, []string{"2", prose}), want: reported},
		{name: "column.xlsx", content: workbook(slices.Repeat([][]string{{prose}}, 20)...), want: reported},
		{name: "notes.xlsx", content: workbook([]string{"Notes"}, []string{prose}, []string{prose}), want: read},
		{name: "figures.xlsx", content: workbook([]string{"id", "year"}, []string{"1", "1851"}), want: read},
	})
}

// FuzzRead checks what the store relies on, for the formats parsed here.
func FuzzRead(f *testing.F) {
	names := slices.Sorted(maps.Keys(samples))
	add := func(name, content string) { f.Add(uint8(slices.Index(names, name)), content) }
	for name, content := range samples {
		add(name, content)
	}
	add("a.json", `{"data":[{"id":{"$oid":"1"},"text":["a",["b"]],"n":NaN,},5]}`)
	add("a.csv", "sep=;\nid;text\n\"1\"\"\";\"a\n")
	add("a.md", "---\na: &x [1]\nb: *x\n---\n<div>\nx</div>\n\n| a |\n|-|\n| `b` |\n")
	add("a.eml", "Content-Type: multipart/mixed; boundary=m\n\n--m\nContent-Type: text/html; charset=latin1\n\n<p>a\n--m--\n")
	f.Fuzz(func(t *testing.T, kind uint8, content string) {
		name := names[int(kind)%len(names)]
		for doc, err := range Read(t.Context(), name, strings.NewReader(content), Options{}) {
			if err != nil {
				if strings.HasPrefix(err.Error(), "damaged file") {
					t.Fatalf("panic: %v", err)
				}
				continue
			}
			all := doc.Key + " " + doc.Title + " " + doc.Label + " " + doc.Meta + " " + doc.Text
			if !utf8.ValidString(all) || strings.ContainsAny(all, "\x00\r") || !json.Valid([]byte(doc.Meta)) {
				t.Fatalf("unclean document %#v", doc)
			}
			for i, m := range doc.Marks {
				if m.Offset > len(doc.Text) || m.Line < 0 || i > 0 && m.Offset < doc.Marks[i-1].Offset {
					t.Fatalf("marks %v of %q", doc.Marks, doc.Text)
				}
			}
		}
	})
}

func BenchmarkJSONL(b *testing.B) {
	record := `{"id":"d1","label":"pets","text":"` + strings.Repeat(`The beagle ran down to the river.\n`, 50) + "\"}\n"
	file := strings.Repeat(record, 1000)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		for _, err := range Read(b.Context(), "a.jsonl", strings.NewReader(file), Options{}) {
			must(0, err)
		}
	}
}
