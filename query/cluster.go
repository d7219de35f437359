package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lexchain/semantic/cluster"
	"lexchain/semantic/recipe"
	"lexchain/store"
)

// The methods of clustering.
const (
	// KMeans is spherical k-means: each document is in one cluster.
	KMeans = "kmeans"
	// Chains is the method of Jayarajan et al.: documents that share lexical
	// chains, in clusters that may overlap, and as many as it finds.
	Chains = "chains"
)

// The vectors of a run that are not among the paper's recipes.
const (
	latentRecipe   = "latent"
	conceptsRecipe = "concepts"
	synonymRecipe  = "synonym"
)

// defaultThreshold is the paper's: half of the chains.
const defaultThreshold = 0.5

// ErrTooFew reports a corpus with too few documents for what was asked.
var ErrTooFew = errors.New("too few documents")

// ClusterOptions say how to cluster. The zero value finds the topics of the
// whole corpus, and chooses how many there are.
type ClusterOptions struct {
	Method string // KMeans, the default, or Chains
	Where  string // an SQL condition on documents, to cluster only some

	// For KMeans.
	K       int    // the number of clusters, or 0 to choose one
	Vectors string // "latent", the default, "concepts", or a paper recipe, stored or not
	Seed    int64

	// For Chains. Exact is the paper's algorithm, for up to cluster.MaxExact
	// documents. Threshold, over 0 and up to 1, is the share of a document's chains
	// that another must have or, without Exact, the cosine at which clusters merge.
	Exact     bool
	Threshold float64
}

// checked returns the options with the defaults filled in.
func (o ClusterOptions) checked() (ClusterOptions, error) {
	problem := ""
	switch o.Method = cmp.Or(o.Method, KMeans); {
	case o.Method != KMeans && o.Method != Chains:
		problem = fmt.Sprintf("the method is %q; choose kmeans or chains", o.Method)
	case o.K < 0:
		problem = "-k must be at least 1"
	case o.Method == KMeans && (o.Exact || o.Threshold != 0):
		problem = "--exact and --threshold need --method chains"
	case o.Method == Chains && (o.K != 0 || o.Vectors != ""):
		problem = "--method chains finds its own number of clusters, from chains; leave out -k and --vectors"
	case !(o.Threshold >= 0 && o.Threshold <= 1):
		problem = "--threshold must be over 0 and at most 1"
	case o.Method == Chains:
		o.Vectors, o.Threshold = synonymRecipe, cmp.Or(o.Threshold, defaultThreshold)
	case o.Vectors == "" || o.Vectors == latentRecipe || o.Vectors == conceptsRecipe:
		o.Vectors = cmp.Or(o.Vectors, latentRecipe)
	default:
		r, err := recipe.Parse(o.Vectors)
		if err != nil {
			return o, fmt.Errorf("%w: %w; or use latent or concepts", ErrOptions, err)
		}
		o.Vectors = r.String()
	}
	if problem != "" {
		return o, fmt.Errorf("%w: %s", ErrOptions, problem)
	}
	return o, nil
}

// A grouping is the result of a method, in rows of a corpus.
type grouping struct {
	groups     []cluster.Group
	leftOut    int
	choice     *cluster.Choice
	silhouette *float64
	partition  []int // nil if clusters overlap; -1 for a document in none
}

// Cluster groups the documents, names the groups, and stores them as a new run.
// Documents with nothing to go by, such as empty ones, are left out.
func Cluster(ctx context.Context, db *store.DB, options ClusterOptions) (*Clustering, error) {
	options, err := options.checked()
	if err == nil && options.Exact {
		err = checkExact(ctx, db, options.Where)
	}
	if err != nil {
		return nil, err
	}
	c, err := loadCorpus(ctx, db, options.Where, options.Vectors)
	if err != nil {
		return nil, err
	}
	if len(c.IDs) == 0 {
		return nil, errNoDocuments(options.Where)
	}
	params := RunParams{
		Where: options.Where, Exact: options.Exact, Threshold: options.Threshold,
		Analysis: analysisParams(c.model), LastID: c.lastID,
	}
	var found grouping
	if options.Method == Chains {
		found, err = c.byChains(ctx, options)
		params.LeftOut = found.leftOut
	} else {
		params.LeftOut = c.dropEmpty()
		found, err = c.byKMeans(ctx, options.K, options.Seed)
	}
	if err != nil {
		return nil, err
	}
	params.Choice = found.choice
	run := store.Run{
		Method: options.Method, Recipe: options.Vectors, K: len(found.groups), Seed: options.Seed,
		Params: params.encode(), Silhouette: found.silhouette, Revision: c.revision,
	}
	run.ARI, run.NMI = agreement(found.partition, c.Labels)

	// The largest cluster is number 1.
	slices.SortStableFunc(found.groups, func(a, b cluster.Group) int {
		return cmp.Or(len(b.Members)-len(a.Members), a.Members[0]-b.Members[0])
	})
	clusters, err := c.describe(ctx, db, found.groups)
	if err != nil {
		return nil, err
	}
	var members []store.Member
	for i, group := range found.groups {
		members = append(members, c.members(i+1, group)...)
	}
	var result *Clustering
	err = db.Write(ctx, "cluster", func(tx *store.Tx) error {
		if members, err = c.stillThere(tx, members); err != nil {
			return err
		}
		id, err := tx.PutRun(run, clusters, members)
		if err == nil {
			result, err = readClustering(&tx.Snapshot, id)
		}
		return err
	})
	return result, err
}

func errNoDocuments(where string) error {
	if where != "" {
		return fmt.Errorf("%w: none meets --where", ErrTooFew)
	}
	return fmt.Errorf("%w: the database has none; `lexchain add` puts some in", ErrTooFew)
}

// members returns the rows to store for a cluster, in the order of their ids.
func (c *corpus) members(number int, group cluster.Group) []store.Member {
	members := make([]store.Member, len(group.Members))
	for i, row := range group.Members {
		members[i] = store.Member{Cluster: number, Doc: c.IDs[row], Score: float64(group.Scores[i])}
	}
	slices.SortFunc(members, func(a, b store.Member) int { return cmp.Compare(a.Doc, b.Doc) })
	return members
}

// stillThere leaves out the documents that were removed after the corpus was read.
func (c *corpus) stillThere(tx *store.Tx, members []store.Member) ([]store.Member, error) {
	if tx.Revision() == c.revision {
		return members, nil
	}
	roster, err := tx.Roster("")
	rows := roster.Rows()
	return slices.DeleteFunc(members, func(m store.Member) bool {
		_, ok := rows[m.Doc]
		return !ok
	}), err
}

// agreement scores a partition against the labels, over the documents that have
// both. It returns nils unless those have at least two labels.
func agreement(partition []int, labels []string) (ari, nmi *float64) {
	var found []int
	var given []string
	for row, number := range partition {
		if number >= 0 && labels[row] != "" {
			found, given = append(found, number), append(given, labels[row])
		}
	}
	truth := cluster.Number(given)
	if !slices.Contains(truth, 1) {
		return nil, nil
	}
	return new(cluster.ARI(found, truth)), new(cluster.NMI(found, truth))
}
