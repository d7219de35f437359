package wordnet

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// A dict folder is described in wndb(5WN). For each part of speech, a line of
// the data file is a synset:
//
//	offset lexfile type n (lemma lex_id)×n m (symbol offset pos from/to)×m ... | gloss
//
// a line of the index file gives a lemma's synsets in order of rank:
//
//	lemma pos n m symbol×m n tagged offset×n
//
// and a line of the exception list is an irregular form and its base forms.
// Lines that begin with a space hold the licence. Tag counts are in
// index.sense or, in distributions that lack it, cntlist.rev.
type dict struct {
	files      fs.FS
	licence    string
	synsets    []dictSynset // in order of ID
	byID       map[int]Synset
	senses     map[string][]dictSense // by part of speech and rank
	exceptions []dictException
}

type dictSynset struct {
	id, lexfile         int
	satellite, instance bool
	members             []dictMember
	pointers            []dictPointer
	gloss               string
}

type dictMember struct {
	spelling string
	lexID    int
}

type dictPointer struct {
	id       int
	target   Synset
	relation Relation
}

type dictSense struct {
	synset                Synset
	pos                   POS
	spelling              Case
	rank, lexID, tagCount int
}

type dictException struct {
	form, base string
	pos        POS
}

// ErrDict reports a folder that does not hold WordNet's database files.
var ErrDict = errors.New("not a WordNet dict folder")

var fileSuffixes = [...]string{Noun: "noun", Verb: "verb", Adjective: "adj", Adverb: "adv"}

// readDict reads the data and index files.
func readDict(files fs.FS) (*dict, error) {
	d := &dict{files: files, byID: map[int]Synset{}, senses: map[string][]dictSense{}}
	for pos := Noun; pos <= Adverb; pos++ {
		if err := d.read("data."+fileSuffixes[pos], func(f *fields) { d.addSynset(f, pos) }); err != nil {
			return nil, err
		}
	}
	if len(d.synsets) == 0 {
		return nil, fmt.Errorf("%w: its data files have no synsets", ErrDict)
	}
	if err := d.link(); err != nil {
		return nil, err
	}
	for pos := Noun; pos <= Adverb; pos++ {
		if err := d.read("index."+fileSuffixes[pos], func(f *fields) { d.addLemma(f, pos) }); err != nil {
			return nil, err
		}
	}
	for i, s := range d.synsets {
		if lemma := strings.ToLower(s.members[0].spelling); d.sense(lemma, Synset(i)) == nil {
			return nil, fmt.Errorf("%w: its index lacks a sense of %q", ErrDict, lemma)
		}
	}
	return d, nil
}

// read calls parse for each line of a file that is not blank or of the licence.
func (d *dict) read(name string, parse func(*fields)) error {
	data, err := fs.ReadFile(d.files, name)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDict, err)
	}
	number := 0
	for line := range strings.Lines(string(data)) {
		number++
		f := fields{rest: strings.TrimSpace(line)}
		switch {
		case f.rest == "":
		case line[0] != ' ':
			parse(&f)
		case name == "data.noun":
			f.word() // the line's number
			d.licence += f.rest + "\n"
		}
		if f.err != nil {
			return fmt.Errorf("%w: %s, line %d: %w", ErrDict, name, number, f.err)
		}
	}
	return nil
}

// fields reads a line word by word, and keeps the first error.
type fields struct {
	rest string
	err  error
}

func (f *fields) fail(format, word string) {
	if f.err == nil {
		f.err = fmt.Errorf(format, word)
	}
}

func (f *fields) word() string {
	word, rest, _ := strings.Cut(f.rest, " ")
	if word == "" && f.err == nil {
		f.err = errors.New("the line ends too soon")
	}
	f.rest = strings.TrimLeft(rest, " ")
	return word
}

// number reads a whole number below limit.
func (f *fields) number(base, limit int) int {
	word := f.word()
	n, err := strconv.ParseUint(word, base, 31)
	if err != nil || int(n) >= limit {
		f.fail("unexpected %.40q", word)
		return 0
	}
	return int(n)
}

const (
	maxListed = 10_000 // lemmas, pointers or senses on one line
	maxLexID  = 100    // a sense key has two digits for it
)

func (d *dict) addSynset(f *fields, pos POS) {
	var s dictSynset
	s.id = int(pos)*idsPerPOS + f.number(10, idsPerPOS)
	s.lexfile = f.number(10, len(lexnames))
	s.satellite = f.word() == "s"
	for range f.number(16, maxListed) {
		spelling := f.word()
		for _, marker := range []string{"(a)", "(p)", "(ip)"} { // where an adjective may stand
			spelling = strings.TrimSuffix(spelling, marker)
		}
		s.members = append(s.members, dictMember{spelling, f.number(16, maxLexID)})
	}
	if len(s.members) == 0 {
		f.fail("synset %s has no lemma", strconv.Itoa(s.id))
	}
	for range f.number(10, maxListed) {
		symbol, offset, letter := f.word(), f.number(10, idsPerPOS), f.word()
		f.word() // the lemmas that it joins
		targetPOS, ok := parsePOS(letter)
		if !ok {
			f.fail("unknown part of speech %.40q", letter)
		}
		s.instance = s.instance || symbol == "@i"
		s.pointers = append(s.pointers, dictPointer{id: int(targetPOS)*idsPerPOS + offset, relation: parseRelation(symbol)})
	}
	_, gloss, _ := strings.Cut(f.rest, "|")
	s.gloss = strings.TrimSpace(gloss)
	d.synsets = append(d.synsets, s)
}

// link numbers the synsets and resolves their pointers, dropping repeats.
func (d *dict) link() error {
	slices.SortFunc(d.synsets, func(a, b dictSynset) int { return cmp.Compare(a.id, b.id) })
	for i, s := range d.synsets {
		if _, repeated := d.byID[s.id]; repeated {
			return fmt.Errorf("%w: synset %d is there twice", ErrDict, s.id)
		}
		d.byID[s.id] = Synset(i)
	}
	for i := range d.synsets {
		s := &d.synsets[i]
		linked := s.pointers[:0]
		for _, p := range s.pointers {
			var ok bool
			if p.target, ok = d.byID[p.id]; !ok {
				return fmt.Errorf("%w: synset %d points to %d, which is missing", ErrDict, s.id, p.id)
			}
			if !slices.Contains(linked, p) {
				linked = append(linked, p)
			}
		}
		slices.SortStableFunc(linked, func(a, b dictPointer) int { return cmp.Compare(a.relation, b.relation) })
		s.pointers = linked
	}
	return nil
}

func (d *dict) addLemma(f *fields, pos POS) {
	lemma := strings.ToLower(f.word())
	f.word() // the part of speech
	count := f.number(10, maxListed)
	for range f.number(10, maxListed) + 2 { // pointer symbols and two more counts
		f.word()
	}
	for rank := 1; rank <= count; rank++ {
		synset, ok := d.byID[int(pos)*idsPerPOS+f.number(10, idsPerPOS)]
		if !ok {
			f.fail("a synset of %.40q is missing from the data file", lemma)
			return
		}
		sense := dictSense{synset: synset, pos: pos, rank: rank, spelling: Upper}
		// A synset may have both Earth and earth: the first gives the lex_id,
		// and the plainest the case.
		for _, m := range slices.Backward(d.synsets[synset].members) {
			if strings.EqualFold(m.spelling, lemma) {
				sense.lexID, sense.spelling = m.lexID, min(sense.spelling, CaseOf(m.spelling))
			}
		}
		d.senses[lemma] = append(d.senses[lemma], sense)
	}
}

func (d *dict) sense(lemma string, s Synset) *dictSense {
	senses := d.senses[lemma]
	for i := range senses {
		if senses[i].synset == s {
			return &senses[i]
		}
	}
	return nil
}

func (d *dict) readExceptions() error {
	for pos := Noun; pos <= Adverb; pos++ {
		err := d.read(fileSuffixes[pos]+".exc", func(f *fields) {
			for form := f.word(); f.rest != ""; {
				d.exceptions = append(d.exceptions, dictException{form, f.word(), pos})
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *dict) readTagCounts() error {
	tags := map[string]int{}
	reader := func(skip int) func(*fields) {
		return func(f *fields) {
			key := f.word()
			for range skip {
				f.word()
			}
			tags[key] = f.number(10, maxTagCount)
		}
	}
	err := d.read("index.sense", reader(2))
	if errors.Is(err, fs.ErrNotExist) {
		err = d.read("cntlist.rev", reader(1))
	}
	if err != nil {
		return err
	}
	for i, s := range d.synsets {
		key := senseKey{pos: POS(s.id / idsPerPOS), lexfile: s.lexfile}
		similar := slices.IndexFunc(s.pointers, func(p dictPointer) bool { return p.relation == SimilarTo })
		if s.satellite && similar >= 0 {
			head := d.synsets[s.pointers[similar].target].members[0]
			key.head, key.headID = strings.ToLower(head.spelling), head.lexID
		}
		for _, m := range slices.Backward(s.members) {
			key.lemma, key.lexID = strings.ToLower(m.spelling), m.lexID
			count, listed := tags[key.String()]
			if sense := d.sense(key.lemma, Synset(i)); listed && sense != nil {
				sense.tagCount, sense.lexID = count, m.lexID
			}
		}
	}
	return nil
}

// version finds the release's name in the licence's copyright line.
func (d *dict) version() string {
	for line := range strings.Lines(d.licence) {
		if name, _, ok := strings.Cut(line, " Copyright "); ok {
			return strings.TrimPrefix(name, "WordNet ")
		}
	}
	return "unknown"
}

// Glosses reads the definitions and examples from a dict folder, by synset
// name. Names match where offsets may not: Debian's verbs and adjectives lie
// at other offsets than Princeton's.
func Glosses(dict fs.FS) (map[string]string, error) {
	d, err := readDict(dict)
	if err != nil {
		return nil, err
	}
	glosses := make(map[string]string, len(d.synsets))
	for i, s := range d.synsets {
		lemma := strings.ToLower(s.members[0].spelling)
		sense := d.sense(lemma, Synset(i))
		glosses[synsetName(lemma, sense.pos, s.satellite, sense.rank)] = s.gloss
	}
	return glosses, nil
}

// DictVersion returns what [Lexicon.Version] would for a dict folder.
func DictVersion(files fs.FS) (string, error) {
	d := dict{files: files}
	err := d.read("data.noun", func(*fields) {})
	return d.version(), err
}
