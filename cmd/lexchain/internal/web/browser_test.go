package web_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience is how long a page may take to do anything, on a very busy machine.
const patience = 30 * time.Second

// startBrowser starts headless Chromium for the length of a test, or skips it.
func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	check(t, chromedp.Do(browser))
	return browser
}

// A tab is a page of a site. Anything on its console fails the test.
type tab struct {
	t    *testing.T
	ctx  context.Context
	site site
	// mayFail excuses the browser's own report of a request that failed.
	mayFail atomic.Bool
}

func openTab(t *testing.T, browser context.Context, s site) *tab {
	ctx, stop := chromedp.NewContext(browser)
	p := &tab{t: t, ctx: ctx, site: s}
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Source != "network" || !p.mayFail.Load() {
				t.Errorf("console: %s (%s:%d)", m.Text, m.URL, m.Line+1)
			}
		}
	}()
	t.Cleanup(func() { stop(); <-done })
	p.do(chromedp.EmulateViewport(1200, 800))
	// A headless tab otherwise gets no focus events.
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	check(t, err)
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, steps...))
}

// visit opens a path and waits until nothing is loading.
func (p *tab) visit(path string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.site.url + path))
	p.until(`$('#view > div') && !$('[aria-busy]')`)
}

func (p *tab) press(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, options...))
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// evaluate returns the value of JavaScript, in which $ and $$ find elements.
func evaluate[Value any](p *tab, expression string) Value {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[Value](`{
		const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];`+expression+`}`))
	check(p.t, err)
	return value
}

// until waits for a condition, and fails with the page's text if it never holds.
func (p *tab) until(condition string) {
	p.t.Helper()
	for start := time.Now(); !evaluate[bool](p, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			p.t.Fatalf("never true: %s\n%s", condition, evaluate[string](p, `location + '\n' + document.body.innerText`))
		}
	}
}

// shows waits until some visible element that matches a selector contains text.
func (p *tab) shows(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`$$(%q).some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text))
}

// texts checks the texts of all the elements that match a selector.
func (p *tab) texts(selector string, want ...string) {
	p.t.Helper()
	got := evaluate[string](p, fmt.Sprintf(`$$(%q).map((e) => e.textContent).join('|')`, selector))
	if got != strings.Join(want, "|") {
		p.t.Errorf("%s: %q, want %q", selector, got, want)
	}
}

// centre returns the middle of an element, on the screen.
func (p *tab) centre(selector string) (x, y float64) {
	p.t.Helper()
	xy := evaluate[[2]float64](p, fmt.Sprintf(`const r = $(%q).getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2]`, selector))
	return xy[0], xy[1]
}
