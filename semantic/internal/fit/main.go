// Fit fits the weights that package semantic embeds, on the SemCor 3.0 folder
// named by $SEMCOR. It first fits on nine files in ten and prints how well that
// does on the tenth, and then fits on all.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if err := run(os.Getenv("SEMCOR"), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

func run(semcor string, args []string) error {
	if semcor == "" || len(args) != 1 {
		return errors.New("usage: SEMCOR=FOLDER fit INTERNAL, where FOLDER holds SemCor 3.0 as XML")
	}
	documents, err := readSemCor(os.DirFS(semcor))
	if err != nil {
		return fmt.Errorf("%s: %w", semcor, err)
	}
	var fitted, heldOut []document
	for i, d := range documents {
		if i%10 == 0 {
			heldOut = append(heldOut, d)
		} else {
			fitted = append(fitted, d)
		}
	}
	reportTagger(fitTagger(fitted), heldOut)
	return os.WriteFile(filepath.Join(args[0], "words", "tagger.weights"), []byte(fitTagger(documents)), 0o644)
}
