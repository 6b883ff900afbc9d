#!/usr/bin/env bash
# omnitrace2tsv on 200 MB traces: at most 12 times the CPU time of wc -l. And tsvenergy on its rows.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# joined SAMPLES SLICES: twenty copies of a rank's trace, whose counts have the kernel's tick of 2^-16 J.
joined() {
	python3 "$ROOT/test/tools/omnitrace_trace.py" --samples "$1" --slices "$2" --noise 65536 >rank.proto
	for _ in {1..20}; do
		cat rank.proto
	done
	rm rank.proto
}

extract='omnitrace2tsv --sockets 0-63:64-127'
input counters.proto joined 21000 0
input sampled.proto joined 4500 8

# Three events in four threads, which have six samples fewer between them; and four of the GPU.
[[ $($extract --all <counters.proto | wc -l) == $((1 + 20 * (3 * (4 * 21000 - 6) + 4))) ]]
[[ $($extract <counters.proto | wc -l) == $((1 + 20 * (2 * 21000 + 4))) ]]
ours 'omnitrace2tsv, nothing but energy counters' "$extract <counters.proto"
peer 'wc -l' 'wc -l counters.proto'
ours 'omnitrace2tsv, eight slices for each sample' "$extract <sampled.proto"
peer 'wc -l' 'wc -l sampled.proto'

ours 'omnitrace2tsv, from a pipe (with cat)' "cat sampled.proto | $extract"
peer 'wc -l' 'cat sampled.proto | wc -l'
input sampled.proto.gz gzip -c sampled.proto
ours 'omnitrace2tsv, from gzip' "$extract sampled.proto.gz"
RUNS=2 peer 'gzip -dc' 'gzip -dc sampled.proto.gz'

input intervals.tsv awk -v OFS='\t' 'BEGIN {
	print "run", "time", "place", "running", "variance", "metric", "value", "unit"
	for (i = 0; i < 3600000; i++)
		print 1, sprintf("%.9f", int(i / 4 + 1) * 0.100123), "S" i % 2, "100.00", "",
			"power/energy-" (i % 4 < 2 ? "pkg/" : "ram/"), sprintf("%.2f", i * 7919 % 2000 / 100), "Joules"
}'
ours 'tsvenergy, 3.6M intervals' 'tsvenergy intervals.tsv'
# shellcheck disable=SC2016 # for awk
script='NR > 1 { sum += $7 } END { printf "%.2f\n", sum }'
if has mawk; then
	agree <(tsvenergy intervals.tsv | tail -n +2 | cut -f 3) <(mawk -F '\t' "$script" intervals.tsv)
	RUNS=2 peer 'mawk, a sum' "mawk -F '\t' '$script' intervals.tsv"
fi
