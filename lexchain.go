// Package lexchain turns English documents into one SQLite file that knows
// what their words mean.
//
// The work is done by four packages:
//
//   - [lexchain/store] creates and opens the file.
//   - [lexchain/ingest] adds, refreshes and removes documents.
//   - [lexchain/query] searches, compares, clusters and explores them.
//   - [lexchain/semantic] is the analysis itself, and needs no file.
//
// This package holds only the schema, and the examples.
package lexchain

import _ "embed"

// Schema is the SQL that defines a lexchain file.
//
//go:embed schema.sql
var Schema string
