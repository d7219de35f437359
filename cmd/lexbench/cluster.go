package main

import (
	_ "embed"
	"strconv"
)

//go:embed sklearn_peer.py
var sklearnScript string

// clusters is the k of both sides, unless the corpus has fewer documents.
const clusters = 20

// clusteredCopy is the copy of the database that holds a cluster run.
const clusteredCopy = "clustered.db"

func (b *bench) k() string { return strconv.Itoa(min(clusters, len(b.docs))) }

// clustering is a side that clusters a fresh copy of the database, so that no
// round gains from what an earlier one stored.
func (b *bench) clustering(w workspace, flags ...string) side {
	return func(int) (figure, error) {
		if err := b.needDatabase(w); err != nil {
			return figure{}, err
		}
		if err := w.copyDatabase(clusteredCopy); err != nil {
			return figure{}, err
		}
		return b.run(w, append([]string{b.programs.lexchain, "cluster", clusteredCopy}, flags...)...)
	}
}

func (b *bench) cluster() ([]row, error) {
	k := b.k()
	sklearn := b.inPython("import sklearn.cluster", sklearnScript, corpusFile, k)
	f, err := interleave(b.repeat, b.clustering(b.base, "-k", k), b.clustering(b.base), sklearn)
	if err != nil {
		return nil, err
	}
	peer := "scikit-learn, k = " + k
	return []row{
		compare("cluster", "`cluster -k "+k+"`", f[0], peer, f[2], clusterGoal),
		compare("cluster-auto", "`cluster`, choosing k", f[1], peer, f[2], goal{}),
	}, nil
}
