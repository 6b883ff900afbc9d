#!/usr/bin/env bats
load ../helpers

lines() {
	printf '%s\n' "$@"
}

@test "documents and lists give the union of their keys, across files" {
	lines '# a history' --- 'a: 1' 'b: x' --- --- '# nothing' --- 'c: 1.50' 'a: ' --- >one
	lines '- {d: no}' '-' '- {a: 1e-05}' | gzip >two
	quietly yaml2tsv -l case=k one two |
		is 'file|case|a|b|c|d' 'one|k|1|x||' 'one|k|||1.50|' 'two|k||||no' 'two|k|1e-05|||'
}

@test "nested keys are joined by dots, and --match chooses among them" {
	lines 'time: {init: 1, steps: [2, {slow: 3}]}' 'none: []' >in
	yaml2tsv <in | is 'time.init|time.steps.0|time.steps.1.slow|none' '1|2|3|'
	yaml2tsv -m init -m slow <in | is 'time.init|time.steps.1.slow' '1|3'
	warns 'no key matches' yaml2tsv -m absent in | is file
}

@test "only plain spellings are null, inf and nan, and text is escaped" {
	lines '{a: ~, b: "~", c: -.inf, d: .NaN, e: ".inf", f: !!str null, "g\th": "1\n\\2"}' | yaml2tsv |
		is 'a|b|c|d|e|f|g\th' '|~|-inf|nan|.inf|null|1\n\\2'
}

@test "aliases and merges are expanded, and a mapping's own keys win" {
	lines '- &one {a: 1, b: {c: &two 2}}' '- {a: 5}' '- {<<: [{b: {d: *two}}, *one], a: 3}' '- *one' |
		yaml2tsv | is 'a|b.c|b.d' '1|2|' '5||' '3||2' '1|2|'
}

@test "a repeated key is an error that names the line" {
	lines 'a: 1' --- 'a: 2' 'b: 3' 'a: 4' 'c: 5' >in
	fails 1 "in:5: the key 'a' is repeated" yaml2tsv in
	fails 1 "stdin:2: the key 'a' is repeated" yaml2tsv < <(lines 'a: {x: 1}' 'a: {y: 1}')
	fails 1 "stdin:2: the key 'a.b' is repeated" yaml2tsv < <(lines 'a: {b: 1}' 'a.b: 2')
	fails 1 "the key 'file' is also a label" yaml2tsv <(lines 'file: x')
}

@test "what is not records is an error" {
	fails 1 'is empty' yaml2tsv </dev/null
	fails 1 'stdin:1: .* is not a record' yaml2tsv < <(rows 'a|b' '1|2')
	fails 1 'a list in a list' yaml2tsv < <(lines '- [1]')
	fails 1 'cannot name a column' yaml2tsv < <(lines '[a]: 1')
	fails 1 "stdin:2: not YAML: could not find expected ':'" yaml2tsv < <(lines 'a: 1' Scanning 'b: 2')
	fails 1 'stdin:2: .*iconv' yaml2tsv < <(printf 'a: 1\nb: \xe9\n')
	fails 1 'control character' yaml2tsv < <(printf 'a: \a\n')
	fails 1 'inside its own anchor' yaml2tsv < <(lines '&a {b: *a}')
	warns 'no records' yaml2tsv < <(lines '# none yet' ---) | diff /dev/null -
}

@test "a cut record is an error, which --allow-truncated and --keep-going get past" {
	lines 'a: 1' --- 'a: 2' 'b: "unfini' >quote
	printf 'a: 1\n---\na: 2\ntime_st' >key
	for file in quote key; do
		fails 1 "$file:4: the input ends in the middle of a record" yaml2tsv $file
		warns 'kept the complete' yaml2tsv --allow-truncated <$file | is a 1
	done
	lines 'c: 3' >good
	fails 1 'quote:4' yaml2tsv -k quote good
	is 'file|a|c' 'quote|1|' 'good||3' <.stdout
	gzip <"$EXAMPLES/logpyle/history.yaml" | head -c -30 >cut.gz
	fails 1 'allow-truncated' yaml2tsv cut.gz
}

@test "CRLF, byte order marks and a missing last newline make no difference" {
	printf '\xef\xbb\xbfa: 1\r\n---\r\n\xef\xbb\xbfa: 2' >in
	warns 'in:3: .*may be cut' yaml2tsv in | cut -f 2 | is a 1 2
}

@test "nesting and expansion have limits" {
	nested() {
		python -c "print('{a: ' * $1 + '1' + '}' * $1)"
	}
	nested 64 | yaml2tsv | sed 1d | is 1
	fails 1 'limit of 64 levels' yaml2tsv < <(nested 65)
	fails 1 'limit of 64 levels' yaml2tsv < <(nested 100000)
	for i in {1..70}; do echo "k$i: &a$i [*a$((i - 1))]"; done | cat <(echo 'k: &a0 x') - >chain
	fails 1 'limit of 64 levels' yaml2tsv chain
	sed 's/\[\(.*\)\]/[\1, \1, \1, \1]/' chain >laughs
	fails 1 'expand past the limit' yaml2tsv laughs
	sed '1s/x/{}/; s/\[\(.*\)\]/{<<: [\1, \1, \1, \1]}/' chain >merges
	fails 1 'expand past the limit' yaml2tsv merges
}

@test "JSON needs no last newline, and its surrogate pairs are characters" {
	printf '[{"a": "\\ud83d\\uDE00",\n "b": "\\\\ud83d\\"\\ud83d\\ude00"}]' | quietly yaml2tsv | is 'a|b' '😀|\\ud83d"😀'
	lines "{a: '\"\\ud83d\\ude00\"'}" | yaml2tsv | is a '"\\ud83d\\ude00"'
	fails 1 'middle of a record' yaml2tsv < <(printf '[{"a": 1}, {"a": 2')
	fails 1 'use json2tsv' yaml2tsv < <(lines '{"a": 1}' '{"a": 2}')
}
