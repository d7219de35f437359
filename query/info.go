package query

import (
	"context"

	"golang.org/x/sync/errgroup"

	"lexchain/store"
)

// infoConcepts is how many main concepts an Overview has.
const infoConcepts = 12

// An Overview says what a file holds and what made it.
type Overview struct {
	Path string `json:"path"`
	store.Summary
	Settings AnalysisParams `json:"settings"`
	// Recipes are those that [Options.Vectors] can name.
	Recipes  []string    `json:"recipes"`
	Runs     []store.Run `json:"runs"`
	Concepts []Concept   `json:"concepts"` // as from [MainConcepts]
}

// Info returns an overview of a file.
func Info(ctx context.Context, db *store.DB) (Overview, error) {
	o := Overview{Path: db.Path()}
	var group errgroup.Group
	group.Go(func() error {
		concepts, err := MainConcepts(ctx, db, infoConcepts)
		o.Concepts = append([]Concept{}, concepts...)
		return err
	})
	group.Go(func() error { return db.Read(ctx, o.read) })
	if err := group.Wait(); err != nil {
		return Overview{}, err
	}
	return o, nil
}

// read fills in all but the path and the concepts.
func (o *Overview) read(s *store.Snapshot) error {
	model, err := s.Model()
	if err != nil {
		return err
	}
	o.Settings = analysisParams(model)
	if o.Summary, err = s.Summary(); err != nil {
		return err
	}
	if o.Recipes, err = storedRecipes(s); err != nil {
		return err
	}
	runs, err := s.Runs()
	o.Runs = append([]store.Run{}, runs...)
	return err
}
