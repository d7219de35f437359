package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// secure_delete overwrites a row where it stands. But as pages fill and empty,
// SQLite moves rows between them and leaves copies in their unused parts, and
// another program may have edited the file without secure_delete. VACUUM would
// get rid of those, but cannot be part of a transaction, and writes the whole file
// twice. So the unused parts are zeroed in place. SQLite's file format has them as:
//
//	b-tree page = header pointer:u16... unused cells
//	header      = type:u8 freeblock:u16 pointers:u16 cells:u16 ...   8 bytes in a leaf, else 12
//	freeblock   = next:u16 size:u16 unused                           among the cells
//	trunk       = next:u32 n:u32 leaf:u32×n unused                   a free page that lists others
//
// Numbers are big-endian. The first trunk is named at byte 32 of page 1.

// wordyTables are those that can hold any of a document's words, or its key.
var wordyTables = []string{"documents", "_origins", "_files", "_words", "_postings", "_histograms", "clusters"}

// scrub zeroes the unused parts of the free pages, and of those of wordyTables.
func (tx *Tx) scrub() error {
	pages, err := column[int64](tx.conn.QueryContext(tx.ctx, `
		SELECT p.pageno FROM sqlite_schema s CROSS JOIN dbstat p ON p.name = s.name
		WHERE s.tbl_name IN (SELECT value FROM json_each(?)) AND s.rootpage > 1 AND p.pagetype IN ('internal', 'leaf')`,
		jsonList(wordyTables)))
	for i := 0; i < len(pages) && err == nil; i++ {
		err = tx.editPage(pages[i], scrubTreePage)
	}
	if err != nil {
		return err
	}
	var trunk, left int64 // the count bounds a list that has a loop
	err = tx.editPage(1, func(page []byte) bool {
		trunk, left = int64(binary.BigEndian.Uint32(page[32:])), int64(binary.BigEndian.Uint32(page[36:]))
		return true
	})
	for trunk != 0 && err == nil {
		var leaves []int64
		err = tx.editPage(trunk, func(page []byte) bool {
			n := int64(binary.BigEndian.Uint32(page[4:]))
			if left -= 1 + n; left < 0 || 8+4*n > int64(len(page)) {
				return false
			}
			for i := range n {
				leaves = append(leaves, int64(binary.BigEndian.Uint32(page[8+4*i:])))
			}
			trunk = int64(binary.BigEndian.Uint32(page))
			clear(page[8+4*n:])
			return true
		})
		for i := 0; i < len(leaves) && err == nil; i++ {
			err = tx.editPage(leaves[i], func(page []byte) bool { clear(page); return leaves[i] > 1 })
		}
	}
	return err
}

// scrubTreePage reports whether the page is as the format says.
func scrubTreePage(page []byte) bool {
	number := func(at int) int { return int(binary.BigEndian.Uint16(page[at:])) }
	const leaf = 0x08
	unused, cells := 12+2*number(3), (number(5)-1)&0xffff+1 // 0 stands for 65536
	if page[0]&leaf != 0 {
		unused -= 4
	}
	if unused > cells || cells > len(page) {
		return false
	}
	clear(page[unused:cells])
	for block, end := number(1), cells; block != 0; block = number(block) {
		if block < end || block+4 > len(page) {
			return false
		}
		if end = block + number(block+2); end < block+4 || end > len(page) {
			return false
		}
		clear(page[block+4 : end])
	}
	return true
}

// editPage writes a page back if edit, which returns false for damage, changes it.
func (tx *Tx) editPage(number int64, edit func(page []byte) bool) error {
	if err := tx.caller.Err(); err != nil {
		return err
	}
	read, err := tx.conn.prepared(`SELECT (SELECT data FROM sqlite_dbpage WHERE pgno = ?)`)
	if err != nil {
		return err
	}
	var before blob
	if err := read.QueryRowContext(tx.ctx, number).Scan(&before); err != nil {
		return err
	}
	page := bytes.Clone(before)
	if len(page) == 0 || !edit(page) {
		return fmt.Errorf("%w: page %d", ErrDamaged, number)
	}
	if bytes.Equal(page, before) {
		return nil
	}
	_, err = tx.conn.ExecContext(tx.ctx, `UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number)
	return err
}
