package web_test

import (
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var oddKey = url.QueryEscape(extras[0].Key)

func TestPage(t *testing.T) {
	t.Parallel()
	browser := startBrowser(t)
	for _, test := range []struct {
		name string
		run  func(*tab)
	}{
		{"search by keyboard", searchByKeyboard},
		{"choose a sense", chooseASense},
		{"marks count code points", marksCountCodePoints},
		{"markup stays text", markupStaysText},
		{"read a document", readADocument},
		{"a passage on a later page", passageOnALaterPage},
		{"use the map", useTheMap},
		{"walk the concepts", walkTheConcepts},
		{"run SQL", runSQL},
		{"phone and dark", phoneAndDark},
		{"errors", showErrors},
		{"an empty file", showAnEmptyFile},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(openTab(t, browser, serve(t, corpus))) })
	}
}

func searchByKeyboard(p *tab) {
	p.visit("/concepts")
	p.press("/")
	p.until(`document.activeElement.id === 'query'`)
	p.press(kb.Backspace + "dog") // chromedp types a key even when the page has taken it
	p.shows("mark.meaning", "beagle")
	p.shows(".why", "→ dog")
	p.until(`location.search === '?q=dog'`)
	p.press(kb.ArrowDown + kb.Enter)
	p.shows(".chain", "")
	p.until(`location.search.startsWith('?key=pets')`)
	evaluate[bool](p, `history.back(); true`)
	p.until(`$('#query')?.value === 'dog' && $('.hit')`)

	p.visit("/?q=zeppe")
	p.shows(".notice", "begin with")
	p.shows("mark", "zeppelin")
}

func chooseASense(p *tab) {
	const keys = `$$('.hit h3 a').slice(0, 3).map((a) => new URL(a).searchParams.get('key'))`
	p.visit("/?q=bank")
	p.click(".sense summary")
	p.shows(".sense-row", "financial")
	p.press(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	p.until(`$('#query').value === 'bank.n.02' && $('.pinned') && ` + keys + `.every((key) => key.startsWith('money/'))`)
	p.click(".sense summary")
	p.click(".sense-options li:nth-child(2) button") // after "Any sense"
	p.until(`location.search === '?q=bank.n.01' && ` + keys + `.every((key) => key.startsWith('rivers/'))`)
}

func marksCountCodePoints(p *tab) {
	p.visit("/?q=tusk&mode=text")
	p.texts(".hit mark", "tusk")
	p.visit("/?q=zeppelin&mode=text")
	p.texts(".hit h3", "😀 Notes on the zeppelin")
	p.texts(".hit mark", "zeppelin", "zeppelin")
	p.visit("/document?key=" + oddKey)
	p.texts(".text", extras[0].Text)
	p.until(`$$('.noun').filter((e) => e.textContent === 'walrus').length === 3`)
	p.visit("/document?key=untitled")
	p.texts(".text", "A zeppelin floats over the harbour.")
	p.until(`$$('.noun').at(-1).textContent === 'harbour'`)
}

func markupStaysText(p *tab) {
	for path, selector := range map[string]string{
		"/?q=walrus":                   ".hit h3",
		"/?q=walrus&mode=text":         ".passage",
		"/document?key=" + oddKey:      ".facts",
		"/clusters?colour=label":       ".map-label b",
		"/clusters":                    ".caption",
		"/concepts?synset=walrus.n.01": ".concordance",
		"/sql?q=SELECT+key,title+FROM+documents+WHERE+title+LIKE+'Walrus%25'": "td",
	} {
		p.visit(path)
		p.shows(selector, "<script>")
		p.until(`!window.ran && !$('main script, main img, #tip script, #tip img')`)
	}
}

func readADocument(p *tab) {
	p.visit("/document?key=pets/beagle")
	p.until(`$('.dispersion path').getAttribute('d') && $('aside .documents a').search.startsWith('?key=pets')`)
	p.do(chromedp.MouseEvent("mouseMoved", 1, 1))
	x, y := p.centre(".chained")
	p.do(chromedp.MouseEvent("mouseMoved", x, y))
	p.shows("#tip", "in the chain")
	p.press(kb.Escape)
	p.until(`$('#tip').hidden`)

	p.click(".chain")
	p.until(`location.search.endsWith('chain=1') && $('.chain').ariaPressed === 'true' && $('.muted')`)
	p.do(chromedp.Focus(chromedp.CSS(".text")))
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.until(`document.activeElement === $$('.chained:not(.muted)')[1]`)
	p.shows("#tip", ".n.")
	sense := evaluate[string](p, `$('#tip code').textContent`)
	p.press(kb.Enter)
	p.shows(".concepts h1", sense)
}

func passageOnALaterPage(p *tab) {
	p.visit("/?q=narwhal&mode=text")
	p.click(".hit h3 a")
	p.shows(".sought", "narwhal")
	p.until(`$('.sought').getBoundingClientRect().top < innerHeight`)
	p.click(".pager a")
	p.shows(".pager", "Later")
}

func useTheMap(p *tab) {
	p.visit("/clusters?key=pets/beagle")
	p.until(`$$('.cluster-row.dotted').length === 5 && $$('.map-label b').length === 5 && $('.map-ring').style.translate`)
	x, y := p.centre(".map-ring")
	p.until(`(() => {
		const canvas = $('canvas'), [x, y] = $('.map-ring').style.translate.split(' ').map(parseFloat);
		const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
		copy.drawImage(canvas, 0, 0);
		const at = (x, y) => String(copy.getImageData(x, y, 1, 1).data);
		return at(x, y) !== at(0, 0);
	})()`)
	p.do(chromedp.MouseEvent("mouseMoved", x, y))
	p.shows("#tip", "pets/beagle")

	before := evaluate[string](p, `$('.map-ring').style.translate`)
	p.do(chromedp.Focus(chromedp.CSS("canvas")))
	p.press("+")
	p.until(`$('.map-ring').style.translate !== '` + before + `'`)
	p.press("0")
	p.until(`$('.map-ring').style.translate === '` + before + `'`)
	p.do(chromedp.MouseClickXY(x, y))
	p.until(`location.search === '?key=pets%2Fbeagle' && $('.text')`)

	// The list leads to the same documents by keyboard.
	p.visit("/clusters")
	p.do(chromedp.Focus(chromedp.CSS(".cluster-row.dotted")))
	p.press(kb.Enter)
	p.shows(".cluster-panel", "Most typical")
	p.do(chromedp.Focus(chromedp.CSS(".documents a")))
	p.until(`!$('.map-ring').hidden`)
	p.click(".cluster-panel header a")
	p.shows(".notice", "Only in the cluster")
}

func walkTheConcepts(p *tab) {
	p.visit("/concepts")
	p.do(chromedp.SendKeys(chromedp.CSS("#word"), "dogs"+kb.Enter))
	p.click(".word-senses a")
	p.shows("h1", "dog.n.01")
	p.shows(".concordance b", "beagle")
	p.shows(".concept-bars", "hunting dog")
	p.click(".lineage a:last-child")
	p.shows("h1", "canine.n.02") // the page before has the next two elements too
	p.shows(".concept-bars", "dog")
	p.click(".concordance a")
	p.until(`$('.sought .noun')`)
}

func runSQL(p *tab) {
	p.visit("/sql")
	p.shows(".state", "Nothing has run")
	p.do(chromedp.SendKeys(chromedp.CSS("#sql"), "SELECT count(*), 9007199254740993, NULL FROM documents"))
	p.press(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl))
	p.shows("td", "33")
	p.texts("td", "33", "9007199254740993", "NULL")
	p.click(".cookbook a")
	p.shows("td", "pets")
	p.until(`$('.cookbook a').ariaCurrent && $('#sql').value === new URL(location).searchParams.get('q')`)
}

func phoneAndDark(p *tab) {
	p.do(chromedp.EmulateViewport(340, 700))
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	})
	check(p.t, err)
	for _, path := range []string{
		"/", "/?q=walrus+bank", "/document?key=" + oddKey, "/document?key=pets/beagle", "/clusters", "/clusters?cluster=1",
		"/concepts", "/concepts?synset=dog.n.01", "/concepts?word=bank", "/sql?q=SELECT+*+FROM+documents",
	} {
		p.visit(path)
		if over := evaluate[int](p, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
			p.t.Errorf("%s is %d pixels too wide", path, over)
		}
		p.until(`!$('.failure') && getComputedStyle(document.body).backgroundColor.match(/\d+/g).every((value) => value < 50)`)
	}
}

func showErrors(p *tab) {
	p.mayFail.Store(true)
	for path, want := range map[string]string{
		"/?q=qqqq":                    "No results",
		"/?q=zepelin":                 "Did you mean zeppelin?",
		"/?q=dog&mode=fast":           "use hybrid",
		"/document":                   "No document chosen",
		"/document?key=none":          "no such document",
		"/clusters?run=9":             "no such cluster run",
		"/clusters?cluster=99":        "99",
		"/concepts?synset=qqq.n.01":   "not in WordNet",
		"/sql?q=SELECT+nope":          "no such column",
		"/sql?q=SELECT+1+WHERE+false": "No rows",
		"/nowhere":                    "No such page",
	} {
		p.visit(path)
		p.shows(".state", want)
	}
	p.visit("/concepts?word=%3Cqqq%3E")
	p.texts("h1", "<qqq>")
	p.shows("section", "WordNet does not have")

	p.visit("/")
	p.site.stop()
	p.press("dog")
	p.shows(".failure", "the server does not answer")
}

func showAnEmptyFile(p *tab) {
	p.site = serve(p.t, emptyDB(p.t))
	for _, path := range []string{"/", "/clusters", "/concepts"} {
		p.visit(path)
		p.shows(".state", "No documents yet")
	}
}
