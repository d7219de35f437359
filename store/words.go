package store

import (
	"errors"

	"lexchain/semantic"
	"lexchain/semantic/chain"
	"lexchain/semantic/wordnet"
)

// A wordRow is a row of _words; schema.sql explains the columns. A zero, an
// empty string or wordnet.None stands for NULL.
type wordRow struct {
	form, lemma                              string
	start, bin                               int32
	bsid, flexID, fixedID, flex2fixID        wordnet.Synset
	flexNumber, flexSize                     int32
	synonymNumber, synonymSize, synonymReach int32
}

// A chainer finds a document's chains and bins, and puts them on its words.
type chainer struct {
	rules chain.Rules
	bsids []wordnet.Synset
	seen  []dispersion
	slots []int32 // by noun: its index in seen, good only within a document
}

// dispersion follows one BSID through a document.
type dispersion struct {
	last    int32
	openers [4]int32 // 1 + the first word in each bin, or 0
}

func newChainer(model *semantic.Model) chainer {
	settings, lexicon := model.Settings(), model.Lexicon()
	return chainer{
		rules: chain.Rules{Lexicon: lexicon, MinDepth: settings.MinDepth, Chunk: settings.Chunk},
		slots: make([]int32, lexicon.Nouns()),
	}
}

func (c *chainer) rows(words []semantic.Word) []wordRow {
	rows := make([]wordRow, len(words))
	c.bsids = c.bsids[:0]
	for i, w := range words {
		rows[i] = wordRow{
			form: w.Form, start: w.Start, bsid: w.BSID,
			flexID: wordnet.None, fixedID: wordnet.None, flex2fixID: wordnet.None,
		}
		if !isLowerOf(w.Lemma, w.Form) {
			rows[i].lemma = w.Lemma
		}
		c.bsids = append(c.bsids, w.BSID)
	}
	id := func(ch chain.Chain) wordnet.Synset {
		if ch.Synset == c.bsids[ch.First] {
			return wordnet.None
		}
		return ch.Synset
	}

	flex := c.rules.Flex(c.bsids)
	for n, ch := range flex {
		row := &rows[ch.First]
		row.flexNumber, row.flexSize, row.flexID = int32(n+1), sizeOrNull(ch), id(ch)
	}
	for _, ch := range c.rules.Fixed(c.bsids) {
		rows[ch.First].fixedID = id(ch)
	}
	for _, ch := range c.rules.Flex2Fix(flex) {
		rows[ch.First].flex2fixID = id(ch)
	}
	c.seen = c.seen[:0]
	for n, ch := range chain.Synonym(c.bsids) {
		row := &rows[ch.First]
		row.synonymNumber, row.synonymSize, row.synonymReach = int32(n+1), sizeOrNull(ch), int32(ch.Last-ch.First)
		c.slots[ch.Synset], c.seen = int32(n), append(c.seen, dispersion{last: int32(ch.First)})
	}
	c.countBins(rows)
	return rows
}

// countBins counts each word on the first word of its synset and bin.
func (c *chainer) countBins(rows []wordRow) {
	for i := range rows {
		d := &c.seen[c.slots[rows[i].bsid]]
		bin := chain.ConceptBin(i-int(d.last), len(rows))
		if d.last = int32(i); d.openers[bin] == 0 {
			d.openers[bin], rows[i].bin = int32(i+1), int32(bin)
		}
		rows[d.openers[bin]-1].bin += 4
	}
}

func sizeOrNull(ch chain.Chain) int32 {
	if ch.Size == 1 {
		return 0
	}
	return int32(ch.Size)
}

// isLowerOf reports whether lemma is SQLite's lower(form), which knows only ASCII.
func isLowerOf(lemma, form string) bool {
	if len(lemma) != len(form) {
		return false
	}
	for i := range len(form) {
		b := form[i]
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		if b != lemma[i] {
			return false
		}
	}
	return true
}

// A conceptCount is a row of _concept_counts; doc is an index into a batch.
type conceptCount struct {
	synset     wordnet.Synset
	doc, count int32
}

// conceptCounts returns the counts of a batch's documents, by synset and then by document.
func (c *chainer) conceptCounts(docs [][]wordRow) []conceptCount {
	each := func(visit func(doc int, row *wordRow)) {
		for doc, rows := range docs {
			for i := range rows {
				if rows[i].synonymNumber > 0 {
					visit(doc, &rows[i])
				}
			}
		}
	}
	next, total := c.slots, int32(0)
	clear(next)
	each(func(_ int, row *wordRow) { next[row.bsid]++ })
	for synset, n := range next {
		next[synset], total = total, total+n
	}
	counts := make([]conceptCount, total)
	each(func(doc int, row *wordRow) {
		counts[next[row.bsid]] = conceptCount{row.bsid, int32(doc), max(row.synonymSize, 1)}
		next[row.bsid]++
	})
	return counts
}

// blockSize is how many concept counts small batches gather in one block. A
// large batch has a block to itself, which SQLite only has to append.
const blockSize = 100_000

func (tx *Tx) putWords(b *Batch) error {
	var next, block int64
	err := tx.conn.QueryRowContext(tx.ctx, `SELECT
		(SELECT coalesce(max(id), 0) + 1 FROM _words),
		(SELECT coalesce(max(id), 0) + coalesce(size + ? > ?, 1) FROM _blocks)`,
		len(b.counts), blockSize).Scan(&next, &block)
	if err != nil {
		return err
	}
	_, err = tx.conn.ExecContext(tx.ctx,
		`INSERT INTO _blocks VALUES (?, ?) ON CONFLICT DO UPDATE SET size = size + excluded.size`, block, len(b.counts))
	if err != nil {
		return err
	}

	lexicon, chunk := b.model.Lexicon(), b.model.Settings().Chunk
	spans := tx.insert("_spans", "doc_id, first, last, chunk, block")
	// The ids are left to SQLite, which counts on from next.
	words := tx.insert("_words", "start, form, lemma, bsid, bin, flex_number, flex_size, flex_id, fixed_id, "+
		"flex2fix_id, synonym_number, synonym_size, synonym_reach")
	synset := func(s wordnet.Synset) {
		if s == wordnet.None {
			words.null()
		} else {
			words.id(lexicon.ID(s))
		}
	}
	for i, rows := range b.words {
		spans.id(b.Documents[i].ID).id(next).id(next + int64(len(rows)) - 1).int(chunk).id(block)
		next += int64(len(rows))
		for j := range rows {
			w := &rows[j]
			words.int(int(w.start)).text(w.form).textOrNull(w.lemma).id(lexicon.ID(w.bsid)).intOrNull(w.bin)
			words.intOrNull(w.flexNumber).intOrNull(w.flexSize)
			synset(w.flexID)
			synset(w.fixedID)
			synset(w.flex2fixID)
			words.intOrNull(w.synonymNumber).intOrNull(w.synonymSize).intOrNull(w.synonymReach)
		}
	}
	counts := tx.insert("_concept_counts", "block, synset_id, doc_id, count")
	for _, c := range b.counts {
		counts.id(block).id(lexicon.ID(c.synset)).id(b.Documents[c.doc].ID).int(int(c.count))
	}
	return errors.Join(spans.close(), words.close(), counts.close())
}

func (tx *Tx) dropWords(ids []int64) error {
	_, err := tx.conn.ExecContext(tx.ctx, `
		DELETE FROM _concept_counts WHERE (block, synset_id, doc_id) IN (
			SELECT s.block, w.bsid, s.doc_id FROM json_each(?1) j
			CROSS JOIN _spans s ON s.doc_id = j.value CROSS JOIN _words w ON w.id BETWEEN s.first AND s.last
			WHERE w.synonym_number IS NOT NULL);
		DELETE FROM _words WHERE id IN (
			SELECT w.id FROM json_each(?1) j
			CROSS JOIN _spans s ON s.doc_id = j.value CROSS JOIN _words w ON w.id BETWEEN s.first AND s.last);
		DELETE FROM _spans WHERE doc_id IN (SELECT value FROM json_each(?1));
		DELETE FROM _blocks WHERE NOT EXISTS (SELECT 1 FROM _concept_counts WHERE block = _blocks.id)`, jsonList(ids))
	return err
}
