#!/usr/bin/env bats
# What scripts and files of earlier releases may count on. Stored files in release/ are never changed,
# and an example only by an upgrade step that the changelog has.
load ../helpers

RELEASE=$ROOT/test/release/0.1.0

@test "every option of a release means what it meant" {
	python "$ROOT/test/release/options.py" "$ROOT"/test/release/*/options.tsv
}

# examples_of VERSION
examples_of() {
	needs_all_libraries
	csplit --quiet --suffix-format=%02d.md "$ROOT/test/release/$1/examples.md" '/^## /' '{*}'
	MORE_WARNINGS=yes python "$ROOT/test/examples.py" ./*.md
}

@test "the examples that 0.1.0 documented give what they gave" {
	examples_of 0.1.0
}

@test "the examples that 0.2.0 documented give what they gave" {
	needs_command gnuplot
	examples_of 0.2.0
}

# The states are of first.tsv. With second.tsv, a has 1, 4 and 16, and b has 2.5, nothing and 10.
@test "partial states of 0.1.0 combine with today's" {
	local all=rows,count,sum,mean,min,max,first,last,distinct,median,p25,var,geomean,hmean,imbalance
	all+=,wmean:value:w,argmin:value:m,argmax:value:m
	tsvagg -g k -a $all --partial "$RELEASE/second.tsv" >second.state
	tsvagg -g k -a $all --combine "$RELEASE/functions.state" second.state | sed 1d |
		is 'a|3|3|21|7|1|16|1|16|3|4|2.5|63|4|2.285714285714286|2.2857142857142857|9.625|x|z' \
			'b|3|2|12.5|6.25|2.5|10|2.5|10|2|6.25|4.375|28.125|5|4|1.6|6.25|x|z'
	tsvagg -g k --pivot m --partial "$RELEASE/second.tsv" |
		tsvagg -g k --pivot m --combine "$RELEASE/pivot.state" - |
		is 'k|x|y|z' 'a|1|4|16' 'b|2.5||10'
}

@test "a history of 0.1.0 is read whole, and can be added to" {
	needs_all_libraries
	cp "$RELEASE/history.yaml" .
	get_timing_data_from_log "$EXAMPLES"/logpyle/nozzle-rank?.sqlite --append history.yaml 2>/dev/null
	quietly yaml2tsv -m '^time_first_10$' <history.yaml | diff - <(echo time_first_10 &&
		sed -n 's/^time_first_10: //p' "$RELEASE/history.yaml" && echo 128.2)
}

# goes_on_from VERSION
goes_on_from() {
	cp -r "$EXAMPLES/sweep" .
	cp -r "$ROOT/test/release/$1/sweep-cache" sweep/.sweep
	sed -i 's/1\.500000/2.000000/' sweep/runs/lu-2MB/stats.txt
	quietly make -s -C sweep
	grep ipc sweep/reduced.tsv | cut -f 1,3,4 | is 'fft|0.9|1' 'lu|1.6|2'
}

@test "a sweep goes on from a cache of 0.1.0, and says nothing of it" {
	goes_on_from 0.1.0
}

@test "a sweep goes on from a cache of 0.2.0, and says nothing of it" {
	goes_on_from 0.2.0
}
