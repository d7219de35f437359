package words

// A wordClass groups words of closed classes that stand in the same places.
// SemCor is mostly in the past tense, and has "she" before too few verbs like
// "studies" for the tagger to learn from that word alone.
type wordClass uint8

const (
	openClass wordClass = iota
	article
	possessivePronoun
	subjectPronoun
	objectPronoun
	modal
	copula
	auxiliary
	preposition
	conjunction
)

func classOf(word string) wordClass {
	switch word {
	case "a", "an", "the":
		return article
	case "my", "your", "his", "its", "our", "their", "whose":
		return possessivePronoun
	case "i", "he", "she", "we", "they", "who":
		return subjectPronoun
	case "me", "him", "us", "them", "myself", "yourself", "himself", "herself", "itself", "ourselves", "themselves":
		return objectPronoun
	case "can", "could", "may", "might", "must", "shall", "should", "will", "would", "please",
		"cannot", "can't", "couldn't", "won't", "wouldn't", "shouldn't", "don't", "doesn't", "didn't",
		"i'll", "you'll", "he'll", "she'll", "we'll", "they'll":
		return modal
	case "am", "is", "are", "was", "were", "isn't", "aren't", "wasn't", "weren't", "i'm", "you're", "we're", "they're":
		return copula
	case "has", "have", "had", "hasn't", "haven't", "hadn't", "i've", "you've", "we've", "they've":
		return auxiliary
	case "because", "if", "when", "where", "while", "although", "unless", "whether":
		return conjunction
	case "at", "by", "for", "from", "in", "into", "on", "with", "about", "against", "between", "during", "through", "under":
		return preposition
	}
	return openClass
}

// isTitle reports whether a folded word is an abbreviated title of a person.
func isTitle(word string) bool {
	switch word {
	case "mr", "mrs", "ms", "dr", "prof", "rev", "sen", "rep", "gov", "gen", "col", "lt", "sgt", "capt":
		return true
	}
	return false
}

// isMinor reports whether Title Case may leave a word in lower case.
func isMinor(f *Form) bool {
	switch f.Text {
	case "and", "or", "but", "nor", "vs", "of", "to", "as", "over":
		return true
	}
	return f.class == article || f.class == preposition
}
