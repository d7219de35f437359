// Gen compiles the dict folder named by $WNSEARCHDIR into the image that
// package wordnet embeds. The folder must hold Princeton's WordNet 3.0.
package main

import (
	"errors"
	"fmt"
	"os"

	"lexchain/semantic/wordnet"
)

func main() {
	if err := run(os.Getenv("WNSEARCHDIR"), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}

func run(dict string, args []string) error {
	if dict == "" || len(args) != 1 {
		return errors.New("usage: WNSEARCHDIR=DICT gen IMAGE, where DICT is the dict folder of WordNet 3.0")
	}
	image, err := wordnet.Compile(os.DirFS(dict))
	if err != nil {
		return err
	}
	if _, err := wordnet.Load(image); err != nil {
		return err
	}
	return os.WriteFile(args[0], image, 0o644)
}
