#!/usr/bin/env bats
load ../helpers

@test "writes a row for each cell, unchanged, under the keys in their order" {
	rows 'a|run|b\tc|node' '1.50|r1|text|n1' '0|r2|NA|n2' | tsvmelt -k node,run |
		is 'node|run|metric|value' 'n1|r1|a|1.50' 'n1|r1|b\tc|text' 'n2|r2|a|0' 'n2|r2|b\tc|NA'
}

@test "undoes a pivot, holes included" {
	rows 'run|metric|value' 'a|x|1.0' 'a|y|2' 'b|y|3' 'b|z,{1}|4' >long
	tsvagg -g run --pivot metric long | tsvmelt -k run | diff long -
}

@test "--keep-empty writes the holes too" {
	rows 'run|a|b' 'r||1' | tsvmelt -k run --keep-empty | is 'run|metric|value' 'r|a|' 'r|b|1'
}

@test "needs no keys" {
	rows 'a|b' '1|2' | tsvmelt | is 'metric|value' 'a|1' 'b|2'
}

@test "--match chooses columns, and says so when none is left" {
	rows 'run|l1.hits|ipc|l2.hits' 'r|1|2|3' >in
	tsvmelt -k run -m hits in | is 'run|metric|value' 'r|l1.hits|1' 'r|l2.hits|3'
	warns 'no column is left' tsvmelt -k run -m misses in | is 'run|metric|value'
	warns "'ipx' matches no column.*: .*ipc" tsvmelt -k run -m l1 -m ipx in | is 'run|metric|value' 'r|l1.hits|1'
}

@test "names stay unique" {
	rows 'metric|mean' 'ipc|1' >in
	fails 2 "two columns 'metric'.*--into" tsvmelt -k metric in
	tsvmelt -k metric --into function,value in | is 'metric|function|value' 'ipc|mean|1'
	fails 2 'twice' tsvmelt -k mean,MEAN in
	fails 2 'needs two names' tsvmelt --into one in
}

@test "an unknown key lists the header" {
	rows 'a|b' | fails 1 "no column 'run'; the header has: a, b" tsvmelt -k run
}

@test "takes 100,000 columns, and long cells" {
	{ seq -s $'\t' -f 'm%g' 100000 && seq -s $'\t' 100000; } | tsvmelt -k m1 |
		cmp - <(rows 'm1|metric|value' && seq 2 100000 | sed 's/.*/1\tm&\t&/')
	long=$(printf 'x%.0s' {1..300})
	rows "k|$long" "$long|$long" | tsvmelt -k k | is 'k|metric|value' "$long|$long|$long"
}

@test "a cell of blanks is empty" {
	rows 'k|a|b' 'x| |2' | tsvmelt -k k | is 'k|metric|value' 'x|b|2'
}

@test "a column of units goes with its values" {
	rows 'k|a|count|unit' 'x|1|3|s' | quietly tsvmelt -k k | is 'k|metric|value|unit' 'x|a|1|s' 'x|count|3|'
	rows 'k|a|unit' 'x|1|s' | tsvmelt -k k,unit | is 'k|unit|metric|value' 'x|s|a|1'
	rows 'name|iterations|real_time|time_unit' 'f|9|2|us' >in
	tsvmelt -k name in | is 'name|metric|value|unit' 'f|iterations|9|' 'f|real_time|2|us'
	tsvmelt -k name -m real in | is 'name|metric|value|unit' 'f|real_time|2|us'
}
