#!/usr/bin/env bats
load ../helpers

parameters() {
	rows 'weight|run|note' '0.50|a|x\ty' '0.25|b|' '1|unused|z' >parameters
}

@test "adds the file's other columns, in the stream's order" {
	parameters
	rows 'run|value' 'b|1' ' a |2' 'b|3' | tsvjoin -k run parameters |
		is 'run|value|weight|note' 'b|1|0.25|' ' a |2|0.50|x\ty' 'b|3|0.25|'
}

@test "a key of several columns matches cell by cell" {
	rows 'b|A|x' 'c|ab|1' 'bc|a|2' '|a|3' >file
	rows 'a|b' 'a|bc' 'ab|c' 'a|' | tsvjoin -k a,b file | is 'a|b|x' 'a|bc|2' 'ab|c|1' 'a||3'
}

@test "a row with no match is an error, unless --left or --inner" {
	parameters
	rows 'run|value' 'c|1' 'b|2' >in
	fails 1 "in:2: the key 'c' is not in parameters; --left" tsvjoin -k run parameters in
	tsvjoin -k run --left parameters in | is 'run|value|weight|note' 'c|1||' 'b|2|0.25|'
	tsvjoin -k run --inner parameters in | is 'run|value|weight|note' 'b|2|0.25|'
}

@test "a repeated key in the file is an error, whatever the options" {
	rows 'run|x' 'a|1' 'a |1' >file
	fails 1 "file:3: the key 'a' is repeated" tsvjoin -k run file /dev/null
	fails 1 'is repeated' tsvjoin -k run --left file /dev/null
}

@test "a column on both sides needs --prefix" {
	rows 'run|value' 'a|1' >file
	fails 1 "file has a column 'value' too.*--prefix" tsvjoin -k run file file
	tsvjoin -k run --prefix base_ file file | is 'run|value|base_value' 'a|1|1'
}

@test "a file of keys alone picks rows, and one of no rows matches nothing" {
	rows 'run|value' 'a|1' 'b|2' >in
	rows run b | tsvjoin -k run --inner - in | is 'run|value' 'b|2'
	rows 'run|x' | tsvjoin -k run --left - in | is 'run|value|x' 'a|1|' 'b|2|'
}

@test "the file may come from a spreadsheet, and --where tests only the stream" {
	needs_library csv
	printf '\xef\xbb\xbfRuns\r\n\r\nRun;size\r\na;"1;2"\r\n' >file.csv
	rows 'run|value' 'a|1' 'b|2' | tsvjoin -k run -w 'value<2' file.csv | is 'run|value|size' 'a|1|1;2'
}

@test "names the table that lacks the key" {
	parameters
	rows 'name|value' >in
	fails 1 "in:1: no column 'run'" tsvjoin -k run parameters in
	fails 1 "parameters:1: no column 'name'" tsvjoin -k name parameters in
}

@test "refuses wrong usage" {
	fails 2 'give --key' tsvjoin file
	fails 2 'give --key' tsvjoin -k run
	fails 2 'give one' tsvjoin -k run --left --inner file
	fails 2 'only one table' tsvjoin -k run -
}

@test "takes 100,000 columns on each side" {
	{ seq -s $'\t' -f 'm%g' 100000 && seq -s $'\t' 100000; } >in
	tsvjoin -k m1 --prefix b in in | cut -f 100000,100001,199999- | is 'm100000|bm2|bm100000' '100000|2|100000'
}

@test "--all fails on a row of FILE that nothing used" {
	rows 'point|weight' '1|0.5' '2|0.3' '3|0.2' >weights
	rows point 3 1 2 1 | quietly tsvjoin -k point --all weights | is 'point|weight' '3|0.2' '1|0.5' '2|0.3' '1|0.5'
	rows point 1 1 3 | fails 1 "weights: .* key '2'.* 1 of 3" tsvjoin -k point --all weights
	rows point 1 4 5 | fails 1 "keys '2', '3'; 2 of 3" tsvjoin -k point --all --left weights
}

@test "rows of FILE that match nothing are named" {
	rows 'point|weight' '1|0.5' '2|0.3' '3|0.2' >weights
	rows 'point|ipc' '1|2' >runs
	warns "the keys '2', '3'; 2 of 3 rows are unused" tsvjoin -k point weights runs | is 'point|ipc|weight' '1|2|0.5'
	quietly tsvjoin -k point --allow-unused weights runs | is 'point|ipc|weight' '1|2|0.5'
}

@test "--names is for the inputs, and FILE keeps its header" {
	rows 'k|w' 'a|2' >weights
	rows 'a|5' | quietly tsvjoin -k k --names k,v weights | is 'k|v|w' 'a|5|2'
}
