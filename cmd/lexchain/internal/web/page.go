package web

import (
	"embed"
	"net/http"
	"path"
)

//go:embed static
var static embed.FS

// addPage serves the page at the path of each view, and its files under /static/.
func addPage(mux *http.ServeMux) {
	for _, view := range []string{"/{$}", "/document", "/clusters", "/concepts", "/sql"} {
		mux.HandleFunc(view, func(w http.ResponseWriter, _ *http.Request) {
			writeFile(w, http.StatusOK, "static/index.html")
		})
	}
	mux.HandleFunc("/static/", func(w http.ResponseWriter, r *http.Request) { writeFile(w, http.StatusOK, r.URL.Path[1:]) })
	// The page knows how to say that it has no such view.
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { writeFile(w, http.StatusNotFound, "static/index.html") })
}

func writeFile(w http.ResponseWriter, status int, name string) {
	data, err := static.ReadFile(name)
	if err != nil {
		writeError(w, http.StatusNotFound, "no such file")
		return
	}
	w.Header().Set("Content-Type", contentType(name))
	w.WriteHeader(status)
	_, _ = w.Write(data) // the browser has gone
}

// contentType does not ask package mime, which on Windows asks the registry, and
// that often calls JavaScript plain text.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return "text/html; charset=utf-8"
}
