package main

import (
	"encoding/csv"
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSQLFormats(t *testing.T) {
	w := newStockedWorkshop(t)
	const values = `SELECT -5 AS n, -2.0 AS n, 1e-9 AS tiny, NULL AS "null", '-5' AS text, x'00ff' AS blob, 9007199254740993 AS "=big"`
	for format, want := range map[string]string{
		"csv":   "n,n:2,tiny,null,text,blob,'=big\n-5,-2.0,1e-9,,'-5,x'00ff',9007199254740993\n",
		"jsonl": `{"n":-5,"n:2":-2.0,"tiny":1e-9,"null":null,"text":"-5","blob":"x'00ff'","=big":9007199254740993}` + "\n",
	} {
		w.same(format, w.must("sql", "x.db", values, "--format", format), want)
	}
	w.same("no rows", w.must("sql", "x.db", "SELECT 1 WHERE 0", "--format", "json"), "[]\n")
	w.fails(0, "more rows than the 2", "sql", "x.db", "SELECT id FROM documents", "-n", "2")
	w.fails(1, "no such column: nope", "sql", "x.db", "SELECT nope")
	w.fails(1, "more memory", "sql", "x.db", "SELECT length(randomblob(2e8))", "--memory", "64")
	w.fails(1, "ran out of time", "sql", "x.db", endlessSQL, "--timeout", "50ms")

	fromStdin := w.program("lexchain", "sql", "x.db", "-", "--format", "csv")
	fromStdin.Stdin = strings.NewReader("\ufeff-- saved by an editor\r\nSELECT 1 AS one;\r\n")
	w.same("stdin", fromStdin.finish().stdout, "one\n1\n")

	long := w.must("sql", "x.db", "WITH c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c LIMIT 4000) SELECT 'row' AS a FROM c")
	if n := strings.Count(long, "row"); n != 4000 {
		t.Errorf("a long table has %d rows", n)
	}
}

// endlessSQL gives a row at once, and then works for ever.
const endlessSQL = "WITH c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) SELECT x FROM c WHERE x = 1"

func TestWhereOnlyReads(t *testing.T) {
	w := newStockedWorkshop(t)
	before := w.read("x.db")
	for _, condition := range []string{
		"1); DELETE FROM skipped WHERE (1", "1); COMMIT; VACUUM INTO ('copy.db'", "1); ATTACH 'copy.db' AS c; SELECT (1",
	} {
		for _, command := range [][]string{{"search", "dog"}, {"similar", "d1"}, {"cluster"}, {"concordance", "dog"}} {
			w.fails(1, "one statement", append(onDatabase("x.db", command), "--where", condition)...)
		}
	}
	if w.same("the file", w.read("x.db"), before); w.exists("copy.db") {
		t.Error("a file was written")
	}
}

// Whatever a document holds, no output drives a terminal or starts a formula.
func TestTextStaysText(t *testing.T) {
	w := newWorkshop(t)
	const controls = "\x1b]0;title\x07\x1b[2J\u009b31m\u202e\x08\r"
	docs := ""
	for i, start := range []string{"=", "+", "-", "@", " =", "\t=", "\r="} {
		odd := start + "SUM(1)" + controls
		line, err := json.Marshal(map[string]string{
			"id": start + "SUM(1)" + strconv.Itoa(i), "title": odd, "label": odd, odd: odd,
			"text": odd + " The dog " + odd + " saw a cat.",
		})
		w.ok(err)
		docs += string(line) + "\n"
	}
	w.write("=SUM(1).jsonl", docs+`{"id": "d1", "title": "=SUM(1)\u001b[2J", "text": "=SUM(1) \u001b[2J A dog and a cat."}`+"\n")
	w.must("add", "x.db", "=SUM(1).jsonl", "--wordnet", "wn")
	w.must("cluster", "x.db", "-k", "2")
	w.ok(w.edit("x.db", `UPDATE clusters SET label = '=SUM(1)' || char(27, 155); UPDATE synsets SET gloss = '=SUM(1)' || char(27, 155);
		UPDATE sources SET root = char(27); UPDATE documents SET label = CAST(x'9b32' AS TEXT) WHERE id = 1`))
	for _, command := range [][]string{
		{"search", "dog", "--explain"}, {"similar", "d1"}, {"show", "d1"}, {"show", "d1", "--words"}, {"concordance", "dog"},
		{"runs", "1"}, {"runs", "1", "--cluster", "1"}, {"runs", "1", "--tree"}, {"info"}, {"vectors", "bow-raw", "--export"},
		{"sql", `SELECT *, 1 AS "` + controls + `" FROM documents`}, {"remove", controls}, {"sql", controls},
	} {
		for _, format := range []string{"table", "json", "jsonl", "csv"} {
			o := w.run(append(onDatabase("x.db", command), "--format", format)...)
			if all := o.stdout + o.stderr; all == "" || !utf8.ValidString(all) || strings.ContainsAny(all, "\x1b\x07\x08\r\u009b\u202e") {
				t.Errorf("%q as %s printed %q", command, format, all)
			}
			if format != "csv" {
				continue
			}
			rows, err := csv.NewReader(strings.NewReader(o.stdout)).ReadAll()
			w.ok(err)
			for _, row := range rows {
				for _, value := range row {
					if strings.Contains(value, "SUM") && strings.ContainsAny(strings.TrimSpace(value)[:1], "=+-@") {
						t.Errorf("%q printed the formula %q", command, value)
					}
				}
			}
		}
	}
}
