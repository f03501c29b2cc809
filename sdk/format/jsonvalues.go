package format

import (
	"fmt"
	"math"
	"strconv"

	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// jsonValues takes typed values out of parsed JSON. It remembers the first
// mismatch, so that a decoder checks once at the end.
type jsonValues struct {
	err    error
	names  map[string]string
	digits []byte
}

// maxNames bounds the table of repeated strings on a corpus of any size.
const maxNames = 1 << 14

func (j *jsonValues) failf(format string, args ...any) {
	if j.err == nil {
		j.err = fmt.Errorf(format, args...)
	}
}

func (j *jsonValues) expect(err error, v *fastjson.Value, what, kind string) {
	if err != nil {
		j.failf("%s must be %s, not %.40s", what, kind, v)
	}
}

// members visits an object's members, except those that are null.
func (j *jsonValues) members(v *fastjson.Value, what string, visit func(key []byte, v *fastjson.Value)) {
	object, err := v.Object()
	j.expect(err, v, what, "an object")
	object.Visit(func(key []byte, v *fastjson.Value) {
		if v.Type() != fastjson.TypeNull {
			visit(key, v)
		}
	})
}

// member returns an object's member, or nil if that is absent or null.
func member(object *fastjson.Value, key string) *fastjson.Value {
	if v := object.Get(key); v != nil && v.Type() != fastjson.TypeNull {
		return v
	}
	return nil
}

// required returns an object's member, which must be there.
func (j *jsonValues) required(object *fastjson.Value, key, what string) *fastjson.Value {
	v := member(object, key)
	if v == nil {
		j.failf("%s needs %q", what, key)
		return new(fastjson.Arena).NewNull()
	}
	return v
}

func (j *jsonValues) array(v *fastjson.Value, what string) []*fastjson.Value {
	array, err := v.Array()
	j.expect(err, v, what, "a list")
	return array
}

// number rounds exactly, as fastjson's own conversion does not.
func (j *jsonValues) number(v *fastjson.Value, what string) float64 {
	j.digits = v.MarshalTo(j.digits[:0])
	number, err := strconv.ParseFloat(string(j.digits), 64)
	j.expect(err, v, what, "a number")
	return number
}

// integer accepts 3.0 too, which is how data frames save a 3.
func (j *jsonValues) integer(v *fastjson.Value, what string) int {
	number, err := v.Float64()
	j.expect(err, v, what, "a number")
	if number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		j.failf("%s must be a whole number, not %v", what, number)
		return 0
	}
	return int(number)
}

func (j *jsonValues) bytes(v *fastjson.Value, what string) []byte {
	text, err := v.StringBytes()
	j.expect(err, v, what, "a string")
	return text
}

func (j *jsonValues) text(v *fastjson.Value, what string) string { return string(j.bytes(v, what)) }

// name is text for strings that repeat, such as labels: each is allocated once.
func (j *jsonValues) name(v *fastjson.Value, what string) string {
	text := j.bytes(v, what)
	if len(text) > srl.MaxLabel {
		return string(text)
	}
	name, ok := j.names[string(text)]
	if !ok {
		if j.names == nil || len(j.names) == maxNames {
			j.names = map[string]string{}
		}
		name = string(text)
		j.names[name] = name
	}
	return name
}

func (j *jsonValues) texts(v *fastjson.Value, what string) []string {
	each := "each of " + what
	return elements(j, v, what, func(v *fastjson.Value) string { return j.name(v, each) })
}

func elements[T any](j *jsonValues, v *fastjson.Value, what string, decode func(*fastjson.Value) T) []T {
	array := j.array(v, what)
	decoded := make([]T, len(array))
	for i := range array {
		decoded[i] = decode(array[i])
	}
	return decoded
}
