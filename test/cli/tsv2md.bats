#!/usr/bin/env bats
load ../helpers

# The cells of the first column, less their padding.
first_column() {
	tail -n +3 | cut -d '|' -f 2 | tr -d ' '
}

@test "pads its columns, numbers to the right, whatever a character's width" {
	rows 'name|n|none' '日本語|1000|' 'é|NA|' 'a_b|-1|' | quietly tsv2md | diff - <(printf '%s\n' \
		'| name   |    n | none |' \
		'| ------ | ---: | ---- |' \
		'| 日本語 | 1000 |      |' \
		'| é      |   NA |      |' \
		'| a_b    |   -1 |      |')
}

@test "a column is of numbers if half of its values are" {
	rows 'a|b' '1|x' 'geomean|y' '|1' | tsv2md | sed -n 2p | diff - <(echo '| ------: | --- |')
}

@test "--digits rounds the exact decimal, halves away from zero" {
	rows v 2.675 -0.125 0.994999999999999999999 9.995 -0.004 3 1e-50 1e3 1e50 inf NA | tsv2md --digits 2 | first_column |
		is 2.68 -0.13 0.99 10.00 0.00 3.00 0.00 1000.00 1e+50 inf NA
	rows v 0.5 1.49 | tsv2md --digits 0 | first_column | is 1 1
}

@test "a bare --digits spares counts and names, and COL=N does not" {
	rows 'nodes|a=b|version|t' '4|1.25|1.10|1.26' '8|2|v2|1' '16|3|v3|1' >in
	[[ $(tsv2md --digits 1 in | sed -n 3p | tr -d ' ') == '|4|1.3|1.10|1.3|' ]]
	[[ $(tsv2md --digits 'nodes=1,a=b=3' --digits 0 in | sed -n 3p | tr -d ' ') == '|4.0|1.250|1.10|1|' ]]
}

@test "--best marks every row with the best exact value" {
	rows l2::total 1.004 1.0040 1.001 '' -3 >in
	tsv2md --best l2::total:max --digits 2 in | first_column | is '**1.00**' '**1.00**' 1.00 -3.00
	tsv2md --best '{l2::total}:min' in | first_column | is 1.004 1.0040 1.001 '**-3**'
	rows v timeout 2 | warns "'timeout'.*--best passes" tsv2md --best v:min | first_column | is timeout '**2**'
}

@test "faulty options are refused" {
	rows v 1 >in
	fails 2 'from 0 to 38' tsv2md --digits 39 in
	fails 2 'needs N or COL=N' tsv2md --digits v in
	fails 2 'COL:max or COL:min' tsv2md --best v in
	fails 2 'both max and min' tsv2md --best v:max,v:min in
	fails 1 "no column 'w'" tsv2md --digits w=1 in
}

@test "every cell renders as its own text" {
	needs_command cmark-gfm
	python "$ROOT/test/property/tsv2md.py" 1
}

@test "decimal commas that --digits would pass over are told" {
	rows 'k|v' 'a|2,25' >table
	warns "commas in column 'v' are decimal points" tsv2md --digits 1 table
	quietly tsv2md table
	quietly tsv2md --digits 1 --decimal-comma table | grep -F ' 2.3 '
}

@test "a number of more than 38 digits stands as written, and is not rounded twice" {
	long=0.4$(printf '9%.0s' {1..45})
	rows v "$long" | tsv2md --digits 0 | grep -F " $long "
}
