package web

import (
	"net/http"
	"net/url"
	"strings"
)

// policy lets the page load only its own files and talk only to this server.
// Trusted Types, with no policy allowed, make every way of parsing a string as
// markup throw, so not even a mistake in the page can run a document's text.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// guard keeps other web sites, which the same browser has open, from the database.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		// Documents must not outlive their removal in a browser's cache.
		header.Set("Cache-Control", "no-store")
		switch {
		case !isLoopback(r.Host):
			writeError(w, http.StatusForbidden, "this server answers only to 127.0.0.1 and localhost")
		case strings.HasPrefix(r.URL.Path, "/api/") && isForeign(r):
			writeError(w, http.StatusForbidden, "other web sites may not call this API")
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			header.Set("Allow", "GET, HEAD")
			writeError(w, http.StatusMethodNotAllowed, "this server only reads; use GET")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isLoopback reports whether a Host header names this machine. A site that points
// its own name at 127.0.0.1 sends that name. Any port will do, as a tunnel has its own.
func isLoopback(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	return name == "127.0.0.1" || name == "localhost" || name == "::1"
}

// isForeign reports whether a browser sent r for another site. That site could
// not read the answer, but it could time it.
func isForeign(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site != "same-origin" && site != "none"
	}
	origin := r.Header.Get("Origin")
	return origin != "" && origin != "http://"+r.Host
}
