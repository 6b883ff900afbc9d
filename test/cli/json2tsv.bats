#!/usr/bin/env bats
load ../helpers

setup() {
	start_test
	needs_library yajl
}

@test "an array and JSON Lines give the union of their keys, across files" {
	printf '[{"a": 1.50, "b": "x"}, {"c": 1e-05, "a": null}]' >one
	printf '{"d": true}\n\n{"a": 12345678901234567890123}\n' | gzip >two
	quietly json2tsv one two | is 'file|a|b|c|d' 'one|1.50|x||' 'one|||1e-05|' 'two||||true' 'two|12345678901234567890123|||'
}

@test "null is an empty cell, and NaN and Infinity are numbers" {
	json2tsv <<<'{"a": null, "b": "null", "c": NaN, "d": -Infinity, "e": "NaN", "f": null, "g": Infinity}' |
		is 'a|b|c|d|e|f|g' '|null|nan|-inf|NaN||inf'
}

# shellcheck disable=SC1003 # the backslash is JSON's
@test "records are flattened as yaml2tsv does" {
	printf '%s\n' '[{"t": {"i": 1, "s": [2, {"x": 3}, []]}, "e": {}, "k\tk": "\ud83d\ude00\n\\"}]' >in
	json2tsv <in | is 't.i|t.s.0|t.s.1.x|t.s.2|e|k\tk' '1|2|3|||😀\n\\'
	json2tsv -m '^t\.s' <in | is 't.s.0|t.s.1.x|t.s.2' '2|3|'
	needs_library yaml
	json2tsv <in | cmp - <(yaml2tsv <in)
}

@test "--records goes through arrays, and a number chooses an item" {
	echo '{"x": {"runs": 0}, "runs": [{"cases": [{"v": 1}, {"v": 2}]}, {"cases": null}, {"cases": {"v": 3}}, {"casesx": [{"v": 9}]}]}' >in
	quietly json2tsv --records runs.cases <in | is v 1 2 3
	json2tsv --records '.runs[].cases[]' <in | is v 1 2 3
	json2tsv --records runs.0.cases.1 <in | is v 2
	json2tsv --records runs.cases.v <in | is v 1 2 3
	json2tsv --records a.b.c <<<'{"a.b": {"c": [{"v": 4}]}}' | is v 4
	json2tsv --records a_b <<<'{"a": {"b": [1]}, "a_b": [2]}' | is a_b 2
	fails 1 "nothing at --records 'runs.case'.*: cases, casesx$" json2tsv --records runs.case in
}

@test "a document that lacks the path is an error, unless that is allowed" {
	printf '%s\n' '{"r": {"c": [1]}}' '{"r": []}' '{"r": {"x": 2}}' '{"r": {"c": [3]}}' >in
	fails 1 "in:3: .*nothing at --records 'r.c'.*--optional" json2tsv --records r.c in
	fails 1 'stdin:3: ' json2tsv --records r.c --allow-truncated < <(cat in - <<<'{"r"')
	quietly json2tsv --records r.c --optional <in | is c 1 3
	fails 1 'nothing at' json2tsv --records r <<<'[{"r": [1]}, {"error": "timeout"}]'
	quietly json2tsv --records 1.r <<<'[{"x": 1}, {"r": [1]}]' | is r 1
}

@test "a key may be repeated with the same value" {
	quietly json2tsv <<<'{"p": {"0.00": 0, "0.00": 0, "50.0": 7}, "p": {"50.0": 7}}' | is 'p.0.00|p.50.0' '0|7'
	fails 1 "'p.x' is repeated" json2tsv <<<'{"p": {"x": 0}, "p": {"x": 1}}'
}

@test "a * stands for every key or item, which becomes a column" {
	echo '{"h": {"a": {"os": "x", "t": {"r": 1, "w": null}}, "b.c": {"t": {"r": 3}, "os": "y"}}, "l": [[5, 6], [7]]}' >in
	quietly json2tsv --records 'h.*' <in | is 'key|os|t.r|t.w' 'a|x|1|' 'b.c|y|3|'
	quietly json2tsv --records 'h.host=*.t.*' --with 'os=h.*.os' <in | is 'host|key2|os|value' 'a|r|x|1' 'a|w|x|' 'b.c|r|y|3'
	quietly json2tsv --records 'l.*' <in | is 'key|value' '0|5' '0|6' '1|7'
	fails 1 "two columns would be called 'key'.*NAME=\*" json2tsv --records '*' <<<'{"a": {"key": 1}}'
}

@test "data.js of github-action-benchmark gives a row for each result" {
	cat >data.js <<-'END'
		window.BENCHMARK_DATA = {"lastUpdate": 2, "entries": {
		  "C": [{"commit": {"id": "a1"}, "date": 1, "tool": "cpp", "benches": [{"name": "fft", "value": 9, "unit": "ns"}]},
		        {"commit": {"id": "b2"}, "date": 2, "tool": "cpp", "benches": [{"name": "fft", "value": 8, "unit": "ns"}]}],
		  "Go": [{"commit": {"id": "b2"}, "date": 2, "tool": "go", "benches": [{"name": "lu", "value": 7, "unit": "ms"}]}]}}
	END
	quietly json2tsv <data.js | is 'suite|commit|date|tool|name|value|unit' 'C|a1|1|cpp|fft|9|ns' 'C|b2|2|cpp|fft|8|ns' 'Go|b2|2|go|lu|7|ms'
	json2tsv --records 'entries.*' -m date <data.js | is 'key|date' 'C|1' 'C|2' 'Go|2'
	echo '{"name": "other"}' >plain
	json2tsv -m name plain data.js | sed -n 2,3p | is 'plain|||||other' 'data.js|C|a1|1|cpp|fft'
}

@test "items may be numbers, nulls or arrays" {
	json2tsv -l k=v <<<'[1, null, "x"]' | is 'k|value' 'v|1' 'v|' 'v|x'
	json2tsv <<<'[[1, 2], [3, [4]]]' | is '0|1|1.0' '1|2|' '3||4'
	json2tsv <<<'[[{"a": 1}], [{"a": 2}, {"a": 3}]]' | is a 1 2 3
}

@test "--with adds the value of the object that holds the record, before or after it" {
	cat >in <<-'END'
		{"host": {"name": "n1", "cpus": [8]}, "runs": [
		  {"id": 1, "cases": [{"v": 1}, {"v": 2}]}, {"id": 7, "cases": []},
		  {"cases": [{"v": 3}]}, {"cases": [{"v": 4}], "id": 2}], "day": "mon"}
		{"runs": [{"id": 3, "cases": [{"v": 5}]}]}
	END
	quietly json2tsv --records runs.cases --with day,run=runs.id --with host -m v <in |
		is 'day|run|host.name|host.cpus.0|v' 'mon|1|n1|8|1' 'mon|1|n1|8|2' 'mon||n1|8|3' 'mon|2|n1|8|4' '|3|||5'
	warns "nothing at --with 'date'" json2tsv --records runs.cases --with date in >/dev/null
	fails 1 'several values' json2tsv --records host --with runs.id in
	fails 1 "two columns would be called 'v'" json2tsv --records runs.cases --with v=day in
	fails 2 'outside the records' json2tsv --records runs --with runs.id in
	fails 2 overlap json2tsv --records runs --with host,host.name in
}

@test "rows and outer values that outgrow memory come back in step" {
	seq 40000 | awk '{ printf "{\"r\": [{\"v\": %d}, {\"v\": %d}], \"w\": \"%030d\"}\n", $1, $1, $1 }' >in
	json2tsv --records r --with w <in | awk 'NR > 1 && ($1 + 0 != $2 || $2 != int(NR / 2)) { exit 1 } END { exit NR != 80001 }'
}

@test "a fault names its line" {
	fails 1 "stdin:2: the key 'a' is repeated" json2tsv <<<$'{"a": 1,\n"a": 2}'
	fails 1 "the key 'a.b' is repeated.*dots" json2tsv <<<'{"a": {"b": 1}, "a.b": 2}'
	fails 1 "stdin:3: not JSON.* near 'Done'" json2tsv <<<$'{"a": 1}\n{"a": 2}\nDone'
	fails 1 "'12' is not a JSON object" json2tsv <<<12
	fails 1 'limit of 2016' json2tsv < <(printf '[%.0s' {1..3000})
	fails 1 'expand past the limit' json2tsv < <(printf '{"%0100000d": [%s0]}' 0 "$(printf '0,%.0s' {1..900})")
}

@test "a cut is an error, and --allow-truncated keeps the whole records" {
	printf '{"h": "x", "r": [{"a": 1}, {"a": 2}, {"a": 3' >in
	fails 1 'in: the input ends in the middle' json2tsv --records r in
	warns 'kept the complete' json2tsv --records r --with h --allow-truncated <in | is 'h|a' 'x|1' 'x|2'
	printf '{"r": [{"a": 1}], "h": {"x": 1, "y": 2' | warns 'kept the complete' json2tsv --records r --with h --allow-truncated | is a 1
	warns 'kept the complete' json2tsv --allow-truncated < <(printf '[1, 22, 33') | is value 1 22
}

@test "the corpus gives what Python's json module reads" {
	needs_corpus
	check() {
		json2tsv ${2:+--records "$2"} <"$CORPUS/json/$1" >table
		zcat -f "$CORPUS/json/$1" | python "$ROOT/test/tools/json_records.py" "${2-}" | cmp - table
	}
	check gbench-aggregates.json.gz benchmarks
	check gbench-nan-infinity.json benchmarks
	check hyperfine.json results
	check pytest-benchmark.json benchmarks
	check reframe-report.json runs.testcases
	check reframe-report.json runs.testcases.perfvars
	check results.jsonl
}

@test "--help says that data.js is read" {
	json2tsv --help | grep -F data.js
}
