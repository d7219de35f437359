package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

func wordnetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wordnet WORD|SYNSET [OTHER]",
		Short: "Look up senses, hypernyms and similarity in WordNet",
		Long: `Wordnet lists the senses of a word, or the hypernyms of a synset such as
dog.n.01. Given two, it prints their common subsumer and six measures of how near
they are; a word then stands for its sense that is nearest to the other.

It needs no database. With --db it uses that file's WordNet and information
content, shows its definitions if 'lexchain glosses' has copied them in, and
counts each sense in its documents.`,
		Example: `  lexchain wordnet bank
  lexchain wordnet beagle.n.01
  lexchain wordnet car truck.n.01 --ic semcor
  lexchain wordnet "interest rate" --db demo.db`,
		Args: arguments(1, 2),
	}
	flags := cmd.Flags()
	path := flags.String("db", "", "take WordNet, glosses and counts from this `database`")
	ic := flags.String("ic", semantic.Settings{}.WithDefaults().IC, "information content: semcor-add1, semcor or a WordNet::Similarity `file`")
	folder := flags.String("wordnet", "", "a WordNet dict `folder` to use in place of the built-in 3.0")
	format := formatFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("db", "ic")
	cmd.MarkFlagsMutuallyExclusive("db", "wordnet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.Changed("db") {
			return withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
				return lookUp(cmd, query.Dictionary{DB: db}, args, *format)
			})(cmd, append([]string{*path}, args...))
		}
		if len(args) == 2 && strings.HasSuffix(args[0], ".db") {
			return usagef("wordnet needs no database; to use one, give it as --db " + shellWord(args[0]))
		}
		model, err := modelWith(*ic, *folder)
		if err != nil {
			return err
		}
		return lookUp(cmd, query.Dictionary{Model: model}, args, *format)
	}
	return cmd
}

func modelWith(ic, folder string) (_ *semantic.Model, err error) {
	var s semantic.Settings
	if s.IC, s.ICFile, err = readIC(ic); err != nil {
		return nil, fmt.Errorf("--ic: %w", err)
	}
	if s.WordNet, err = compileWordNet(folder); err != nil {
		return nil, fmt.Errorf("--wordnet: %w", err)
	}
	return semantic.NewModel(s)
}

func lookUp(cmd *cobra.Command, d query.Dictionary, args []string, format string) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	if len(args) == 2 {
		likeness, err := d.Likeness(ctx, args[0], args[1])
		if err != nil {
			return err
		}
		return printLikeness(out, format, likeness)
	}
	senses, err := d.Senses(ctx, args[0])
	switch {
	case err != nil:
		return err
	case format != "table":
		return printSenseRows(out, format, senses, d.DB != nil)
	case !query.IsSynsetName(args[0]):
		return printSenses(out, senses, d.DB != nil)
	}
	lineage, err := d.Lineage(ctx, args[0])
	if err != nil {
		return err
	}
	return printSynset(out, senses[0], lineage, d.DB != nil)
}

func printSenseRows(w io.Writer, format string, senses []query.Sense, withCounts bool) error {
	columns := []string{
		"name", "id", "lemma", "pos", "rank", "tag_count", "lemmas", "lexname", "depth", "ic", "description", "gloss", "hypernyms",
	}
	if withCounts {
		columns = append(columns, "documents", "mentions")
	}
	var rows [][]cell
	for _, s := range senses {
		rows = append(rows, []cell{
			textCell(s.Name), intCell(s.ID), textCell(s.Lemma), textCell(s.POS), intCell(s.Rank), intCell(s.TagCount),
			valueCell(s.Lemmas), textCell(s.Lexname), intCell(s.Depth), scoreCell(s.IC), textCell(s.Description),
			textCell(s.Gloss).orNull(), valueCell(s.Hypernyms), intCell(s.Documents), intCell(s.Mentions),
		}[:len(columns)])
	}
	return printRows(w, format, columns, rows)
}

func partOfSpeech(pos string) string {
	return []string{"noun", "verb", "adjective", "adverb"}[strings.Index("nvar", pos)]
}

// printSenses prints a table for each lemma and part of speech.
func printSenses(w io.Writer, senses []query.Sense, withCounts bool) error {
	s := newSheet(w)
	s.wrap = true
	for len(senses) > 0 {
		first := senses[0]
		s.heading(fmt.Sprintf("%s (%s)", safe(first.Lemma), partOfSpeech(first.POS)))
		header, counted := []string{"", "synset", "SemCor"}, withCounts && first.POS == "n"
		if counted {
			header = append(header, "corpus")
		}
		rows := [][]string{s.header(append(header, "meaning")...)}
		for ; len(senses) > 0 && senses[0].Lemma == first.Lemma && senses[0].POS == first.POS; senses = senses[1:] {
			sense := senses[0]
			row := []string{fmt.Sprint(sense.Rank), s.paint(byMeaning, safe(sense.Name)), fmt.Sprint(sense.TagCount)}
			if counted {
				row = append(row, fmt.Sprint(sense.Mentions))
			}
			rows = append(rows, append(row, safe(sense.Description)))
		}
		s.columns(rows, 0, 2, len(header)-1)
	}
	return s.print()
}

func (s *sheet) header(names ...string) []string {
	for i, name := range names {
		names[i] = s.paint(faint, name)
	}
	return names
}

func printSynset(w io.Writer, sense query.Sense, lineage []query.Synset, withCounts bool) error {
	s := newSheet(w)
	s.wrap = true
	s.paragraph("", s.paint(bold, safe(sense.Name))+": "+safe(strings.Join(sense.Lemmas, ", ")))
	if sense.Gloss != "" {
		s.paragraph("", safe(sense.Gloss))
	} else if len(lineage) == 1 {
		s.paragraph("", safe(sense.Description))
	}
	facts := fmt.Sprintf("id %d · %s", sense.ID, sense.Lexname)
	if withCounts && sense.POS == "n" {
		facts += fmt.Sprintf(" · %s in %s", counted(sense.Mentions, "mention"), counted(sense.Documents, "document"))
	}
	s.paragraph("", s.paint(faint, facts))
	if len(lineage) > 1 || sense.IC != nil {
		s.heading("Hypernyms")
		rows := [][]string{s.header("depth", "IC", "synset", "meaning")}
		for _, h := range slices.Backward(lineage) {
			meaning := h.Description
			if h.Gloss == "" {
				meaning = strings.Join(h.Lemmas, ", ")
			}
			rows = append(rows, []string{fmt.Sprint(h.Depth), decimal(h.IC, 2), s.paint(byMeaning, safe(h.Name)), safe(meaning)})
		}
		s.columns(rows, 0, 1)
	}
	return s.print()
}

// decimal prints a figure that may not be defined.
func decimal(x *float64, places int) string {
	if x == nil {
		return "none"
	}
	return fmt.Sprintf("%.*f", places, *x+0) // adding 0 drops the sign of -0
}

func aboutMeasure(m wordnet.Measure) string {
	return map[wordnet.Measure]string{
		wordnet.JCN:  "Jiang & Conrath: a distance, so 0 is the same",
		wordnet.Lin:  "Lin: from 0 to 1",
		wordnet.Res:  "Resnik: the information content of the subsumer",
		wordnet.WUP:  "Wu & Palmer: from 0 to 1",
		wordnet.LCH:  "Leacock & Chodorow: higher is nearer",
		wordnet.Path: "1 ÷ (steps + 1)",
	}[m]
}

func printLikeness(w io.Writer, format string, l query.Likeness) error {
	if format != "table" {
		columns, row := []string{"a", "b", "subsumer"}, []cell{textCell(l.A.Name), textCell(l.B.Name), {}}
		if l.Subsumer != nil {
			row[2] = textCell(l.Subsumer.Name)
		}
		for _, m := range wordnet.Measures() {
			columns, row = append(columns, string(m)), append(row, scoreCell(l.Measures[m]))
		}
		return printRows(w, format, columns, [][]cell{row})
	}
	s := newSheet(w)
	s.wrap = true
	describe := func(role string, d query.Synset) []string {
		return []string{role, s.paint(byMeaning, safe(d.Name)), decimal(d.IC, 2), safe(d.Description)}
	}
	rows := [][]string{s.header("", "synset", "IC", "meaning"), describe("first", l.A), describe("second", l.B)}
	if l.Subsumer != nil {
		rows = append(rows, describe("subsumer", *l.Subsumer))
	}
	s.columns(rows, 2)
	s.gap()
	if l.Subsumer == nil {
		s.paragraph("  ", "They have no hypernym in common.")
	} else {
		top := slices.Index(l.Path, l.Subsumer.Name)
		s.paragraph("  ", safe(strings.Join(append([]string{strings.Join(l.Path[:top+1], " → ")}, l.Path[top+1:]...), " ← ")))
	}
	s.gap()
	rows = nil
	for _, m := range wordnet.Measures() {
		rows = append(rows, []string{string(m), decimal(l.Measures[m], 4), s.paint(faint, aboutMeasure(m))})
	}
	s.columns(rows, 1)
	return s.print()
}
