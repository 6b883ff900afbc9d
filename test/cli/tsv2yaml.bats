#!/usr/bin/env bats
load ../helpers

@test "rows become a list of mappings, with null for an empty cell" {
	rows 'a|b' '1|x' '|y' | tsv2yaml | is '- a: 1' '  b: x' '- a: null' '  b: "y"'
	rows 'a|b' '|x' | tsv2yaml --omit-empty | is '- b: x'
	rows 'a|b' | tsv2yaml | is '[]'
}

@test "numbers take the form that YAML 1.1 and 1.2 share" {
	rows v 1e-05 1E5 -.5 5. +7 inf -inf nan 55340232221128654845 1.10 | tsv2yaml | cut -c 6- |
		is 1.0e-05 1.0e+5 -0.5 5.0 7 .inf -.inf .nan 55340232221128654845 1.10
}

@test "text that a loader would retype is quoted, in keys too" {
	rows 'no|<<|12' 'null|12:30|007' '2026-05-03|0o17|12e4567' | tsv2yaml |
		is '- "no": "null"' '  "<<": "12:30"' '  "12": "007"' \
			'- "no": "2026-05-03"' '  "<<": "0o17"' '  "12": "12e4567"'
	rows 'a|b' '1.10|1.10' | tsv2yaml --string a | is '- a: "1.10"' '  b: 1.10'
}

@test "--documents ends each row with a line of dashes" {
	rows a 1 2 | tsv2yaml --documents | is 'a: 1' --- 'a: 2' ---
	rows a | tsv2yaml --documents | diff /dev/null -
}

@test "--key nests rows that need not be neighbours" {
	rows 'a|b|v' 'p|1|x' 'no|1|z' 'p|2|w' | tsv2yaml --key a,b |
		is 'p:' '  1:' '    v: x' '  2:' '    v: w' '"no":' '  1:' '    v: z'
}

@test "a key that a loader would find repeated is an error" {
	rows 'k|v' 'a|1' 'a|2' | fails 1 "stdin:3: the key 'a' is repeated" tsv2yaml --key k
	rows 'k|v' '1|1' '1.0|2' | fails 1 'is repeated' tsv2yaml --key k
}

@test "bytes that are not UTF-8 are an error that names the line" {
	for bytes in $'\xe9' $'\xed\xa0\x80' $'\xc0\x80'; do
		rows k fine "x$bytes" | fails 1 'stdin:3: .* is not UTF-8' tsv2yaml
	done
}

@test "--append closes the last record only if it is open, and a failure changes nothing" {
	printf 'a: 1\r\n--- # end\r\n\r\n' >closed
	printf 'a: 1\n--- 5' >open
	for history in closed open new; do
		rows a 2 | tsv2yaml --append $history
	done
	tr -d '\r' <closed | is 'a: 1' '--- # end' '' 'a: 2' ---
	is 'a: 1' '--- 5' --- 'a: 2' --- <open
	rows 'a|b' '3|4' 5 | fails 1 'this row has 1' tsv2yaml --append new
	is 'a: 2' --- <new
	gzip new
	rows a 2 | fails 1 'not a YAML history' tsv2yaml --append new.gz
}
