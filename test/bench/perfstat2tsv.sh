#!/usr/bin/env bash
# shellcheck disable=SC2016 # the $ are awk's
# perfstat2tsv on a 200 MB interval log in each form: at most 6 times the CPU time of wc -l.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# What a user would write in its place, for this one layout.
declare -A by_hand=(
	[csv]='BEGIN { FS = "," } { sub(/^ +/, "", $1); print $1, $2, $6, $4, $5 }'
	[plain]='!/^#/ { if ($6 == "#") print $1, $2, $5, $4, ""; else print $1, $2, $6, $4, $5 }'
	[json]='BEGIN { FS = "\"" } { gsub(/[ :,]/, "", $3); print $3, $6, $20, $12, $16 }'
)

for form in csv plain json; do
	log=perf200.$form
	input "$log" perf_log "$form" 200
	echo "${by_hand[$form]}" >perf.awk
	cmp <(perfstat2tsv <"$log" | sed 1d | cut -f 2,3,6-) <(awk -v OFS='\t' -f perf.awk "$log")
	ours "perfstat2tsv, a 200 MB interval log, $form" "perfstat2tsv <$log"
	peer 'wc -l' "wc -l $log"
	if has mawk; then RUNS=2 peer mawk "mawk -f perf.awk $log"; fi
done

input perf200.csv.gz gzip -1 -c perf200.csv
ours 'perfstat2tsv, the csv from a pipe' 'cat perf200.csv | perfstat2tsv'
peer 'wc -l' 'cat perf200.csv | wc -l'
RUNS=3 ours 'perfstat2tsv, the csv from gzip' 'perfstat2tsv <perf200.csv.gz'
RUNS=2 peer 'gzip -dc' 'gzip -dc perf200.csv.gz'
