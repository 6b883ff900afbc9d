#!/usr/bin/env bats
load ../helpers
load ../darshan

LOGS=$CORPUS/darshan

# compare TABLE [LOGS_TO_SKIP]
compare() {
	needs_corpus
	local skipped=${2-'^$'}
	darshan2tsv "$LOGS/converted-bzip2-none-3.5.0.darshan" >/dev/null || skipped+='|bzip2'
	python "$ROOT/test/tools/darshan_compare.py" "$LOGS" "$1" "$skipped"
}

# findings NAME: each finding of that log, and its file's own name.
findings() {
	darshan2tsv --findings <"$LOGS/$1.darshan" | sed 1d | cut -f 1,5 | sed 's|/.*/||'
}

@test "every counter is darshan-parser's, or the stored value where that misreads it" {
	compare counters
}

@test "totals and bandwidths are darshan-parser's" {
	compare summary
}

@test "traces are darshan-dxt-parser's" {
	compare dxt
}

@test "heat maps have darshan-parser's bins" {
	compare heatmap 'e3sm|partial' # the largest, for speed
}

@test "a write time of -2662 s is passed on with a warning, and is in no sum" {
	needs_corpus
	warns 'STDIO_F_WRITE_TIME of rank 0 .* is -2662\.7.*impossible' \
		darshan2tsv --module STDIO -m F_WRITE_TIME "$LOGS/io-lustre1-2048.darshan" | grep -c -- -2662.7 | is 1
	darshan2tsv --totals --module STDIO -m write_time <"$LOGS/io-lustre1-2048.darshan" |
		tsvcalc -w 'value>0' --keep module | is module STDIO
}

@test "the file that rank 0 moves over one stripe is named first" {
	needs_corpus
	findings none-partial-posix | sed 3q | is 'one_stripe|3981085427' 'one_rank|3981085427' 'flushes|1115354007'
}

@test "65,536 short opens are not blamed for one rank's long write" {
	needs_corpus
	findings io-skew-65536 | is 'one_rank|2934391481' 'one_stripe|2934391481'
}

@test "every log has a row of --job and a screen" {
	needs_corpus
	needs_bzip2
	logs=("$LOGS"/*.darshan*)
	darshan2tsv --job "$LOGS" | wc -l | is $((${#logs[@]} + 1))
	for path in "${logs[@]}"; do
		darshan2tsv --summary "$path" | grep -c '^I/O time' | is 1
	done
}
