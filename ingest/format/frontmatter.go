package format

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFrontMatter bounds front matter in bytes, also once its aliases are
// expanded, which can double its size on every line.
const maxFrontMatter = 1 << 20

// frontMatter splits off a YAML mapping between two "---" lines. Anything
// else between such lines is part of the text.
func frontMatter(source []byte) (doc Document, body []byte) {
	at := 0
	for line := range bytes.Lines(source) {
		fence := string(bytes.TrimRight(line, " \t\n"))
		if at == 0 && fence != "---" || at > maxFrontMatter {
			break
		}
		if at > 0 && (fence == "---" || fence == "...") {
			mapping := parseYAMLMapping(source[:at])
			if mapping == nil {
				break
			}
			budget := maxFrontMatter
			meta, err := yamlJSON(mapping, 0, &budget)
			if err != nil {
				break
			}
			for pair := range slices.Chunk(mapping.Content, 2) {
				if strings.EqualFold(pair[0].Value, "title") && pair[1].Tag != "!!null" {
					doc.Title = pair[1].Value
				}
			}
			doc.Meta = meta
			return doc, source[at+len(line):]
		}
		at += len(line)
	}
	return doc, source
}

func parseYAMLMapping(source []byte) *yaml.Node {
	var root yaml.Node
	if yaml.Unmarshal(source, &root) != nil || len(root.Content) != 1 || root.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return root.Content[0]
}

// yamlJSON converts a YAML value. Scalars are typed as table cells are, so
// that 007 and 2024-01-31 stay as they were written.
func yamlJSON(node *yaml.Node, depth int, budget *int) (string, error) {
	if *budget -= 1 + len(node.Value); *budget < 0 || depth > MaxNesting {
		return "", errors.New("front matter is too large")
	}
	switch {
	case node.Kind == yaml.AliasNode:
		return yamlJSON(node.Alias, depth+1, budget)
	case node.Tag == "!!null":
		return "null", nil
	case node.Kind == yaml.ScalarNode && node.Style == 0:
		return cellJSON(node.Value), nil
	case node.Kind == yaml.ScalarNode:
		return quote(node.Value), nil
	}
	values := make([]string, len(node.Content))
	for i, child := range node.Content {
		var err error
		if values[i], err = yamlJSON(child, depth+1, budget); err != nil {
			return "", err
		}
	}
	if node.Kind == yaml.SequenceNode {
		return array(values), nil
	}
	var members []member
	for i := 0; i+1 < len(values); i += 2 {
		members = append(members, member{node.Content[i].Value, values[i+1]})
	}
	return object(members), nil
}
