#!/usr/bin/env bats
load ../helpers

RESULTS='base|new|difference|ratio|low|high|base_count|new_count|status'

# values FILE KEY=VALUE...
values() {
	local file=$1
	shift
	rows 'k|value' "${@/=/|}" >"$file"
}

@test "the largest relative change comes first, and keys of one side last" {
	values base gone=1 big=1000 same=5 small=0.1 zero=0 blank= negative=-10
	values new small=0.3 fresh=2 same=5.0 big=900 zero=1 blank=NA negative=-15
	quietly tsvdiff -k k base new | is "k|$RESULTS" \
		'zero|0|1|1||||1|1|' \
		'small|0.1|0.3|0.2|3|||1|1|' \
		'negative|-10|-15|-5|1.5|||1|1|' \
		'big|1000|900|-100|0.9|||1|1|' \
		'same|5|5|0|1|||1|1|' \
		'gone|1||||||1|0|only-base' \
		'blank|||||||0|0|no-value' \
		'fresh||2|||||0|1|only-new'
}

@test "the new table is standard input, and may be laid out another way" {
	values base a=18446744073709551615
	printf 'Value,extra,K\n18446744073709551616,x,a\n' | tsvdiff -k k base | cut -f 1,4 |
		is 'k|difference' 'a|1'
}

@test "repeats give Welch's interval" {
	# Variances of 1 and 1 in threes: 4 degrees of freedom, t = 2.776445, error = sqrt(2/3).
	values base a=1 a=2 a=3
	values new a=11 a=12 a=13
	tsvdiff -k k base new | tsvcalc 'l=round(low,5)' 'h=round(high,5)' --keep l,h,new_count |
		is 'l|h|new_count' '7.73304|12.26696|3'
}

@test "--fail-above and --fail-below exit 3 only past the limit, and in their direction" {
	values base up=0.1 down=-0.1
	values new up=0.11 down=-0.12
	quietly tsvdiff -k k --fail-above 10 --fail-below 20% base new
	fails 3 "1 key rose past --fail-above: 'up'" tsvdiff -k k --fail-above 9.99 base new
	cut -f 1,10 .stdout | is 'k|status' 'down|' 'up|above'
	fails 3 "fell past --fail-below: 'down'" tsvdiff -k k --fail-below -19 base new
}

@test "a change within the noise does not fail" {
	values base a=5 a=10 a=15
	values new a=7 a=12 a=17
	quietly tsvdiff -k k --fail-above 5 base new | cut -f 5,10 | is 'ratio|status' '1.2|noise'
}

@test "a change from 0 or from inf is past any limit, and none is not" {
	values base a=0 b=inf c=inf d=0 e=1
	values new a=1e-9 b=1 c=inf d=0 e=inf
	fails 3 '2 keys rose' tsvdiff -k k --fail-above 1000 --fail-below 1000 base new
	cut -f 1,10 .stdout | is 'k|status' 'a|above' 'b|below' 'e|above' 'c|' 'd|'
}

@test "a check does not pass in silence over what it could not compare" {
	values base a=1 b=1
	values new a=1
	warns "warning: 1 key had no new value: 'b'" tsvdiff -k k --fail-above 5 base new
	fails 3 'had no new value' tsvdiff -k k --fail-missing base new
	values new
	fails 1 'nothing was checked' tsvdiff -k k --fail-above 5 base new
}

@test "a wide table is compared by every column of numbers" {
	rows 'bench|host|time|energy' 'a|n1|2|' 'b|n1|4|10' >base
	rows 'bench|energy|time|host|ipc' 'a|7|3|n2|1' 'b|10|4|n2|' >new
	tsvdiff -k bench base new | cut -f 1,2,6,11 | is 'bench|metric|ratio|status' \
		'a|time|1.5|' 'b|time|1|' 'b|energy|1|' 'a|energy||only-new' 'a|ipc||only-new'
	tsvdiff -k bench -v time base new | cut -f 1,5 | is 'bench|ratio' 'a|1.5' 'b|1'
	rows 'metric|mean|max' 'ipc|1|2' >reduced
	tsvdiff -k metric reduced reduced | cut -f 1,2 | is 'metric|column' 'ipc|mean' 'ipc|max'
}

@test "a column of numbers is never passed over as text" {
	rows 'k|time' 'a|FAILED' 'b|1' >mixed
	fails 1 "mixed:3: .*both text and numbers.*--value" tsvdiff -k k mixed mixed
	rows 'k|time' 'a|1,5' >commas
	fails 1 'give --decimal-comma' tsvdiff -k k commas commas
	rows 'k|host' 'a|n1' >words
	fails 1 "no column 'value', nor any other of numbers" tsvdiff -k k words words
}

@test "warns when a key's unit changes" {
	rows 'k|value|unit' 'a|1|s' >base
	rows 'k|value|unit' 'a|1000|ms' >new
	warns "new:2: the unit of 'a' changes from 's' to 'ms'" tsvdiff -k k base new
}

@test "--last compares the last row with the median of those before" {
	rows 'date|time|memory' 'd1|100|1' 'd2|1|2' 'd3|50|' 'd4|2|4' 'd5|3|6' >history
	tsvdiff --last 3 history | is "metric|$RESULTS" 'memory|3|6|3|2|||2|1|' 'time|2|3|1|1.5|||3|1|'
	tsvdiff --last 99 -v time <history | is "metric|$RESULTS" \
		'time|26|3|-23|0.11538461538461538|||4|1|'
	fails 3 "rose past --fail-above: 'memory'" tsvdiff --last 3 --fail-above 60 history
}

@test "--last does not take an older value for a missing last one" {
	rows 'date|time' 'd1|1' 'd2|2' 'd3|' | tsvdiff --last 5 | is "metric|$RESULTS" \
		'time|1.5||||||2|0|only-base'
}

@test "--last keeps a long history's metrics apart, and lets a first record pass" {
	rows 'metric|value' 'a|1' 'b|10' 'a|2' 'b|10' | tsvdiff --last 1 | cut -f 1,5 |
		is 'metric|ratio' 'a|2' 'b|1'
	rows 'metric|value' 'a|1' | warns 'no earlier values yet' tsvdiff --last 3 --fail-above 5
}

@test "refuses wrong usage" {
	values base a=1
	fails 2 'give --key' tsvdiff base base
	fails 2 'at most one NEW' tsvdiff -k k base base base
	fails 2 'only one table' tsvdiff -k k -
	fails 2 'needs a percentage' tsvdiff -k k --fail-above lots base base
	fails 2 'from 1 to' tsvdiff --last 0 base
	rows 'status|value' 'a|1' >clash
	fails 1 "the key 'status' has the name of a result" tsvdiff -k status clash clash
}

@test "takes 100,000 columns" {
	{ seq -s $'\t' -f 'm%g' 100000 && seq -s $'\t' 100000; } >base
	sed '2s/\t77777\t/\t155554\t/' base | tsvdiff -k m1 base >out
	sed -n '2p;$=' out | is '1|m77777|77777|155554|77777|2|||1|1|' 100000
}
