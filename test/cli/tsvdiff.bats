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
	needs_library csv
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
	quietly tsvdiff -k k --fail-above 20 --fail-unsure base new | cut -f 5,10 | is 'ratio|status' '1.2|noise'
}

@test "a change past the limit that the repeats cannot tell warns, or fails with --fail-unsure" {
	values base a=10 a=10 a=10
	values new a=11 a=21 a=40
	warns "warning: 1 key changed past the limit, but the repeats cannot tell.*'a'" \
		tsvdiff -k k --fail-above 10 base new | cut -f 10 | is status noise
	fails 3 'cannot tell' tsvdiff -k k --fail-above 10 --fail-unsure base new
	quietly tsvdiff -k k --fail-below 10 --fail-unsure base new
}

@test "repeats that are all past the limit against all the old ones fail, however few they are" {
	values base a=10 a=10.1
	values new a=20 a=24
	fails 3 "rose past --fail-above: 'a'" tsvdiff -k k --fail-above 5 base new
	fails 3 'rose past' tsvdiff -k k --fail-above 98 base new
	warns 'cannot tell' tsvdiff -k k --fail-above 99 base new
	fails 3 'fell past' tsvdiff -k k --fail-below 49 new base
	warns 'cannot tell' tsvdiff -k k --fail-below 50 new base
}

@test "perf's figure for the error stands for repeats, if their count is known" {
	# Errors of 3 and 4 in fives: 625 / (81/4 + 256/4) = 7.4184 degrees of freedom, t = 2.33787.
	rows 'variance|repeats|metric|value' '3|5|a|100' '3||b|100' '|5|c|100' >base
	rows 'variance|repeats|metric|value' '3.636363636|5|a|110' '3.636363636||b|110' '1|5|c|110' >new
	tsvdiff -k metric base new | tsvcalc 'h=round(high,2)' --keep metric,h,base_count,status |
		is 'metric|h|base_count|status' 'a|21.69|5|noise' 'b||1|' 'c||1|'
	tsvdiff -k metric --repeats 1000 base new | tsvcalc 'h=round(high,1)' --keep h,new_count | sed -n 2,3p |
		is '21.7|5' '19.8|1000'
	tsvdiff -k metric base <(cat new && tail -n 3 new) | cut -f 1,8,9 | sed -n 2p | is 'a|5|2'
	cut -f 3,4 new | warns "needs perfstat2tsv's columns" tsvdiff -k metric --repeats 5 base
}

@test "text values are left out by name, and one among numbers does not pass a check" {
	pat2tsv "$EXAMPLES/craypat/report.txt" >report
	warns "keys had text for a value, which is left out, such as '0.*CrayPat/X'" \
		tsvdiff -k table,scope,metric --fail-above 1 report report >out
	grep -F 'MPI ranks' out | cut -f 4-6 | is '1024|1024|0'
	run ! grep CrayPat/X out
	values base a=1 b=1
	values new a=1 b=FAILED
	warns "text among the numbers, which is left out: 'b'" tsvdiff -k k base new | cut -f 1,10 |
		is 'k|status' 'a|' 'b|only-base'
	fails 1 "cannot be checked: 'b'" tsvdiff -k k --fail-above 5 base new
	values new a=x
	fails 1 "column 'value' holds only text" tsvdiff -k k base new
}

@test "--sort and --head choose the rows to show, and the check sees all" {
	values base r10=1 r9=10 r1=100
	values new r10=2 r9=13 r1=90
	tsvdiff -k k --sort k base new | cut -f 1 | is k r1 r9 r10
	fails 3 "'r10'" tsvdiff -k k --sort difference:desc --head 1 --fail-above 50 base new
	cut -f 1 .stdout | is k r9
	tsvdiff -k k --head 1 base new | cut -f 1 | is k r10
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
	fails 3 "1 key had no new value: 'b'; --allow-missing" tsvdiff -k k --fail-above 5 base new
	warns "warning: 1 key had no new value: 'b'" tsvdiff -k k --fail-above 5 --allow-missing base new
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
	fails 1 "mixed:2: 'FAILED'.*both text and numbers.*--value" tsvdiff -k k mixed mixed
	rows 'k|time' 'a|1,5' >commas
	fails 1 'give --decimal-comma' tsvdiff -k k commas commas
	rows 'k|host' 'a|n1' >words
	fails 1 "no column 'value', nor any other of numbers" tsvdiff -k k words words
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

@test "--fail-missing sees a key that has no row on the last night, however the rows are sorted" {
	rows 'host|commit|metric|value' 'n1|zz|'{a,b,c}'|1' 'n2|yy|'{b,c}'|3' 'n1|xx|'{a,c}'|3' >history
	(head -n 1 history && tail -n +2 history | sort -s -k 3,3) >sorted
	for file in history sorted; do
		fails 3 "1 key had no new value: 'b'" tsvdiff --last 5 --fail-missing "$file"
		grep '^b' .stdout | is 'b|2||||||2|0|only-base'
	done
	fails 3 "no new value: 'b'" tsvdiff --last 5 --fail-above 500 history
	tsvdiff --last 5 -x commit history | tail -n 1 | cut -f 1,10 | is 'b|only-base'
	rows 'n1|xx|'{b,new}'|3' >>history
	quietly tsvdiff --last 5 --fail-missing history
}

@test "--fail-missing takes a date for the night, and never a value" {
	rows 'compiler|date|metric|value' 'gcc|'{d1,d2}'|'{a,b}'|1' 'clang|d3|a|1' 'gcc|d3|b|1' >history
	quietly tsvdiff --last 3 --fail-missing history
	rows 'bench|threads' 'a|1' 'b|1' 'a|2' 'b|1' | quietly tsvdiff -k bench --last 3 --fail-missing
}

@test "--fail-missing sees a last night that has none but new keys" {
	rows 'commit|metric|value' {z,y}'|'{a,b}'|1' 'x|renamed|1' | fails 3 '2 keys had no new value' tsvdiff --last 3 --fail-missing
	rows 'commit|metric|value' {y,x}'|a|1' {z,y,x}'|b|1' | quietly tsvdiff --last 3 --fail-missing
}

@test "with -x, the nights are put in order, and a night's repeats count by their median" {
	rows 'night|value' '10|3' '9|2' | tsvdiff --last 3 -x night | cut -f 5 | is ratio 1.5
	rows 'night|value' '1.9|2' '1.10|4' '7654321|2' '1234567|3' | quietly tsvdiff --last 1 -x night:given | cut -f 5 | is ratio 1.5
	rows 'night|value' '1|2' '2|'{3,99,3} | quietly tsvdiff --last 3 -x night | cut -f 5,8 | is 'ratio|base_count' '1.5|1'
}

@test "without -x, dates put the rows in order, and each row is a night" {
	rows 'when|value' '2026-03-02|'{8,4} '2026-03-01|'{2,1} | quietly tsvdiff --last 1 | cut -f 2,3 | is 'base|new' '4|8'
	rows 'd|value' '2026-03-01T23:00-05:00|3' '2026-03-02T01:00+00:00|2' | tsvsort -k d | tsvdiff --last 1 |
		cut -f 5 | is ratio 1.5
	rows 'commit|value' '7654321|2' '1234567|3' | tsvdiff --last 1 | cut -f 5 | is ratio 1.5
}

@test "perf's +- figure does not go unused in silence" {
	local header='running|variance|metric|value'
	rows "$header" '100|3.5|cycles|10' >one
	rows "$header" '100|3.5|cycles|'{10,11} >two
	warns 'unused without the count of runs' tsvdiff -k metric one one
	quietly tsvdiff -k metric --repeats 5 one one
	quietly tsvdiff -k metric two two
	cut -f 2- one | quietly tsvdiff -k metric - <(cut -f 2- one)
}

@test "a number past the range is not taken for text" {
	values base a=1e1000 b=1
	fails 1 "base:2: '1e1000'.*limit of exponents" tsvdiff -k k base base
}

@test "--fail-missing forgets a key once the N nights before lack it too" {
	rows 'night|bench|time|energy' '1|old|1|1' {1..4}'|new|1|1' >history
	fails 3 '2 keys had no new value' tsvdiff -k bench -x night --last 3 --fail-missing history
	quietly tsvdiff -k bench -x night --last 2 --fail-missing history
}

@test "--fail-missing goes by the order of the keys if no column names the night" {
	rows 'metric|value' {a,b,a,b,a}'|1' | fails 3 "no new value: 'b'" tsvdiff --last 3 --fail-missing
	rows 'metric|value' {a,b,b,a,b,a}'|1' | quietly tsvdiff --last 3 --fail-missing
	rows 'metric|value' {a,a,b,b}'|1' | warns 'no column tells the nights' tsvdiff --last 3 --fail-missing
}

@test "--noise widens the limit by three times the spread that two thirds of the nights keep" {
	# The distances from 100 are 0, 1, 1, 2, 2, 4 and 900, so the limit is 10 + 3 * 2.
	rows 'metric|value' {at,past,low}'|'{98,99,1000,100,101,96,102} 'at|116' 'past|116.1' 'low|95' >history
	fails 3 "1 key rose past --fail-above: 'past'" tsvdiff --last 7 --noise --fail-above 10 history
	cut -f 1,6,7,10 .stdout | is 'metric|low|high|status' 'past|10.1|22.1|above' 'at|10|22|noise' 'low|-11|1|noise'
	quietly tsvdiff --last 7 --noise --fail-above 10 -w metric=at history
	fails 3 "within the history's noise" tsvdiff --last 7 --noise --fail-above 10 --fail-unsure -w metric=at history
}

@test "refuses wrong usage" {
	fails 2 'needs --last' tsvdiff -k k --noise base base
	fails 2 'needs --fail-above or' tsvdiff -k k --fail-unsure base base
	values base a=1
	fails 2 'give --key' tsvdiff base base
	fails 2 'at most one NEW' tsvdiff -k k base base base
	fails 2 'not both' tsvdiff -k k --fail-missing --allow-missing base base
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

@test "takes 100,000 columns whose names differ in case from file to file" {
	{ seq -s $'\t' -f 'm%g' 100000 && seq -s $'\t' 100000; } >first
	sed '1y/m/M/; 2s/\t77777\t/\t155554\t/' first | tsvdiff --last 1 first - | sed -n '2p;$=' |
		is 'm77777|77777|155554|77777|2|||1|1|' 100001
}
