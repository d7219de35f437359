package query

import (
	"context"
	"slices"

	"lexchain/semantic"
	"lexchain/semantic/cluster"
	"lexchain/semantic/cluster/topic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

const (
	// Clusters are named from a sample of this many documents in all, and from
	// minSample to maxSample for each.
	namingSample, minSample, maxSample = 2400, 8, 300
	// A sample holds the start of each document: this many characters, or more
	// where the sample is short of its size.
	excerptLength = 1200
	// The profiles together remember about this many words, and each at least
	// minRemembered.
	remembered, minRemembered = 150_000, 60
	// storedChains is how many of its shared chains a cluster keeps.
	storedChains = 32
)

// describe returns a row for each group, numbered from 1, and then their parents.
func (c *corpus) describe(ctx context.Context, db *store.DB, groups []cluster.Group) ([]store.Cluster, error) {
	size := min(max(namingSample/len(groups), minSample), maxSample)
	samples := make([][]store.Excerpt, len(groups))
	err := db.Read(ctx, func(s *store.Snapshot) (err error) {
		for i := 0; i < len(groups) && err == nil; i++ {
			members := groups[i].Core(size)
			ids := make([]int64, len(members))
			for j, row := range members {
				ids[j] = c.IDs[row]
			}
			samples[i], err = s.Excerpts(ids, excerptLength*size/len(ids))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	lexicon, profiles := c.model.Lexicon(), make([]*topic.Profile, len(groups))
	newAnalyzers(c.model).each(ctx, len(groups), func(an *semantic.Analyzer, i int) {
		profiles[i] = topic.NewProfile(lexicon, len(groups[i].Members))
		for _, excerpt := range samples[i] {
			profiles[i].Add(an, excerpt.Title, excerpt.Text)
		}
		profiles[i].Trim(max(remembered/len(groups), minRemembered))
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	topics, parents := topic.Describe(profiles)
	for i, group := range groups {
		if len(group.Chains) > 0 {
			topics[i].Concepts = nil
		}
		for _, chain := range group.Chains[:min(len(group.Chains), storedChains)] {
			topics[i].Concepts = append(topics[i].Concepts, wordnet.Synset(chain))
		}
	}
	var clusters []store.Cluster
	for i, t := range slices.Concat(topics, parents) {
		row := store.Cluster{Number: i + 1, Label: t.Label, Words: t.Words}
		for _, s := range t.Concepts {
			row.Concepts = append(row.Concepts, lexicon.Name(s))
		}
		for _, child := range t.Children {
			clusters[child].Parent = row.Number
		}
		clusters = append(clusters, row)
	}
	return clusters, nil
}
