package store

import (
	"bytes"
	"encoding/json"
	"maps"
)

// keepEdits changes the Label and Meta of each document that has an ID, so
// that they keep what the user has done to the stored row. It is a three-way
// merge: a field takes the source's value only if the source has changed it.
func (tx *Tx) keepEdits(docs []Document) error {
	for i := range docs {
		d := &docs[i]
		if d.ID == 0 {
			continue
		}
		statement, err := tx.conn.prepared(`
			SELECT coalesce(d.label, ''), coalesce(d.meta, '{}'), coalesce(o.label, ''), coalesce(o.meta, '{}')
			FROM documents d LEFT JOIN _origins o ON o.doc_id = d.id WHERE d.id = ?`)
		if err != nil {
			return err
		}
		var label, meta, givenLabel, givenMeta string
		if err := statement.QueryRowContext(tx.ctx, d.ID).Scan(&label, &meta, &givenLabel, &givenMeta); err != nil {
			return err
		}
		if d.Label == givenLabel {
			d.Label = label
		}
		if d.Meta, err = mergeMeta(givenMeta, metaText(d.Meta), meta); err != nil {
			return err
		}
	}
	return nil
}

// mergeMeta applies to edited the changes that lead from before to after.
func mergeMeta(before, after, edited string) (json.RawMessage, error) {
	if before == after {
		return json.RawMessage(edited), nil
	}
	if before == edited {
		return json.RawMessage(after), nil
	}
	was, now, merged := fieldsOf(before), fieldsOf(after), fieldsOf(edited)
	maps.DeleteFunc(merged, func(name string, _ json.RawMessage) bool { return was[name] != nil && now[name] == nil })
	for name, value := range now {
		if !bytes.Equal(value, was[name]) {
			merged[name] = value
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(merged)
	return bytes.TrimSpace(out.Bytes()), err
}

// fieldsOf returns the fields of a JSON object. A user may have set meta to
// another kind of value, which becomes the field "value".
func fieldsOf(object string) map[string]json.RawMessage {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(object), &fields); err != nil {
		return map[string]json.RawMessage{"value": json.RawMessage(object)}
	}
	if fields == nil {
		return map[string]json.RawMessage{}
	}
	return fields
}
