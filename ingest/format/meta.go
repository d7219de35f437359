package format

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A member is a name and its value as JSON.
type member struct{ name, json string }

// object writes members as a JSON object in order of name, so that the order
// of a file's columns makes no difference. The values of a repeated name are
// gathered in an array.
func object(members []member) string {
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
	out := []byte{'{'}
	for len(members) > 0 {
		n := 1
		for n < len(members) && members[n].name == members[0].name {
			n++
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(out, quote(members[0].name)...), ':')
		if n == 1 {
			out = append(out, members[0].json...)
		} else {
			values := make([]string, n)
			for i := range values {
				values[i] = members[i].json
			}
			out = append(out, array(values)...)
		}
		members = members[n:]
	}
	return string(append(out, '}'))
}

func array(values []string) string { return "[" + strings.Join(values, ",") + "]" }

// quote returns text as a JSON string.
func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, clean(text)) // invalid UTF-8 is replaced
	return string(quoted)
}

// textObject makes a JSON object of the properties that are not blank.
func textObject(properties map[string]string) string {
	var members []member
	for name, value := range properties {
		if value = oneLine(value); value != "" {
			members = append(members, member{name, quote(value)})
		}
	}
	return object(members)
}

// maxDigits is the most digits that always fit SQLite's integers. Longer runs
// are identifiers, which a float would round.
const maxDigits = 18

// cellJSON gives an untyped cell the type that SQL should compare it by. It
// is a number only if nothing is lost: 1851 and -0.5, but not 007, +44 or the
// code 1e5. An exponent counts if it has a sign, as programs write it.
func cellJSON(cell string) string {
	if strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
		return strings.ToLower(cell)
	}
	number := strings.Replace(cell, "\u2212", "-", 1)
	if value := jsontext.Value(number); value.Kind() != '0' || !value.IsValid() {
		return quote(cell)
	}
	mantissa, exponent, scaled := strings.Cut(strings.ToLower(number), "e")
	whole, _, _ := strings.Cut(strings.TrimPrefix(mantissa, "-"), ".")
	if len(whole) > maxDigits || scaled && (len(exponent) > 3 || !strings.ContainsAny(exponent, "+-")) {
		return quote(cell)
	}
	return number
}
