package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	_ "modernc.org/sqlite" // the driver
)

// readWrite are the options of an ordinary connection. Pragmas belong here, as
// an Exec would reach only one connection. A file that cannot be written still
// opens, for reading.
const readWrite = "mode=rw&_pragma=busy_timeout(60000)&_pragma=secure_delete(1)&_pragma=trusted_schema(0)"

// fileURI returns the URI of an absolute path, whatever characters it has.
func fileURI(path, options string) string {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String()
}

// A conn is a connection with the statements that have been prepared on it.
type conn struct {
	*sql.Conn
	statements map[string]*sql.Stmt
	direct     map[string]statement
	uses       int // transactions begun
}

// prepared returns query as a statement that lasts as long as the connection.
func (c *conn) prepared(query string) (*sql.Stmt, error) {
	if statement, ok := c.statements[query]; ok {
		return statement, nil
	}
	statement, err := c.PrepareContext(context.Background(), query)
	if err == nil {
		c.statements[query] = statement
	}
	return statement, err
}

// run executes a statement that is run often.
func (c *conn) run(ctx context.Context, query string) error {
	statement, err := c.prepared(query)
	if err == nil {
		_, err = statement.ExecContext(ctx)
	}
	return err
}

// close really closes the connection, and so ends any transaction on it.
func (c *conn) close() {
	for _, statement := range c.statements {
		_ = statement.Close()
	}
	for _, st := range c.direct {
		st.close()
	}
	_ = c.Raw(func(any) error { return driver.ErrBadConn })
}

// A pool keeps idle connections. database/sql's own would do, but for forgetting
// a connection's statements each time that it is handed back.
type pool struct {
	db   *sql.DB
	mu   sync.Mutex
	idle []*conn
}

func newPool(uri string) (*pool, error) {
	db, err := sql.Open("sqlite", uri)
	return &pool{db: db}, err
}

func (p *pool) get(ctx context.Context) (*conn, error) {
	p.mu.Lock()
	if n := len(p.idle); n > 0 {
		c := p.idle[n-1]
		p.idle = p.idle[:n-1]
		p.mu.Unlock()
		return c, nil
	}
	p.mu.Unlock()
	c, err := p.db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.Raw(func(c any) error { return keepPlans(c.(driver.Conn)) }); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return &conn{Conn: c, statements: map[string]*sql.Stmt{}, direct: map[string]statement{}}, nil
}

func (p *pool) put(c *conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, c)
}

func (p *pool) close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		c.close()
	}
	p.idle = nil
	return p.db.Close()
}

// eachRow calls visit on each row of a query's result, and closes it.
func eachRow(rows *sql.Rows, err error, visit func() error) error {
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = visit()
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// column returns the values of a result that has one column.
func column[T int | int64 | string](rows *sql.Rows, err error) ([]T, error) {
	var values []T
	err = eachRow(rows, err, func() error {
		var value T
		err := rows.Scan(&value)
		values = append(values, value)
		return err
	})
	return values, err
}

// jsonList returns values as one parameter, for json_each.
func jsonList[T int64 | string](values []T) string {
	if len(values) == 0 {
		return "[]"
	}
	list, _ := json.Marshal(values) // these types cannot fail
	return string(list)
}

// A blob scans bytes without the second copy that database/sql would make.
type blob []byte

func (b *blob) Scan(value any) error {
	*b, _ = value.([]byte) // the driver has made these for us
	return nil
}
