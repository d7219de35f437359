package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"lexchain/semantic/wordnet"
)

// A document is a file of SemCor turned back into plain text, so that it is
// read by the very code that reads a user's text.
type document struct {
	text   string
	labels map[int32]label // by the byte at which a word starts
}

// A label is what SemCor says of a word.
type label struct {
	end    int32
	pos    wordnet.POS // 0 for a function word
	single bool        // it is not several words joined
	lemma  string
	synset wordnet.Synset // or None
}

// An element is a word or a punctuation mark of SemCor's XML.
type element struct {
	POS   string `xml:"pos,attr"`
	Lemma string `xml:"lemma,attr"`
	Rank  string `xml:"wnsn,attr"`
	Key   string `xml:"lexsn,attr"`
	Name  string `xml:"pn,attr"`
	Text  string `xml:",chardata"`
}

func readSemCor(folder fs.FS) ([]document, error) {
	names, err := fs.Glob(folder, "brown*/tagfiles/*.xml")
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, errors.New("the folder has no brown*/tagfiles/*.xml")
	}
	documents := make([]document, len(names))
	for i, name := range names {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		if documents[i], err = parseDocument(string(data)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return documents, nil
}

func parseDocument(source string) (document, error) {
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Strict = false
	var text strings.Builder
	labels := map[int32]label{}
	for {
		next, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return document{text.String(), labels}, nil
		} else if err != nil {
			return document{}, err
		}
		start, _ := next.(xml.StartElement)
		switch start.Name.Local {
		case "s":
			text.WriteString("\n\n")
		case "wf", "punc":
			var e element
			if err := decoder.DecodeElement(&e, &start); err != nil {
				return document{}, err
			}
			if start.Name.Local == "wf" && !strings.HasPrefix(e.Text, "'") && e.Text != "n't" {
				text.WriteByte(' ')
				labels[int32(text.Len())] = e.label(int32(text.Len()))
			}
			text.WriteString(strings.ReplaceAll(e.Text, "_", " "))
		}
	}
}

func (e element) label(start int32) label {
	l := label{end: start + int32(len(e.Text)), single: !strings.ContainsAny(e.Text, "_-"), lemma: e.Lemma, synset: wordnet.None}
	for i, prefix := range []string{"NN", "VB", "JJ", "RB"} {
		if strings.HasPrefix(e.POS, prefix) {
			l.pos = wordnet.POS(i + 1)
		}
	}
	// The sense was chosen by a person, and the part of speech by a tagger.
	if e.Key != "" {
		if l.pos = wordnet.POS(e.Key[0] - '0'); l.pos > wordnet.Adverb {
			l.pos = wordnet.Adjective // a satellite
		}
	}
	senses := wordnet.Builtin().Senses(e.Lemma, l.pos)
	if rank, err := strconv.Atoi(e.Rank); err == nil && e.Name == "" && rank >= 1 && rank <= len(senses) {
		l.synset = senses[rank-1].Synset
	}
	return l
}
