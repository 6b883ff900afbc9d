#!/usr/bin/env bash
# rapl2tsv's own CPU time at the default interval: under 0.1% of the run.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

seconds=10
rm -rf rapl
cp -r "$ROOT/share/examples/perf" rapl
RUNS=1 ours "rapl2tsv, four meters in files, around a program that waits $seconds s" \
	"exec rapl2tsv --sysfs rapl/sys -o rapl/out.tsv sh -c 'rapl/solver; sleep $seconds'"
with=$our_cpu wall=$our_wall
read -r without _ < <(measure 5 sh -c "rapl/solver; sleep 0")
awk -F '\t' 'NR > 1 { joules += $7 } END { exit joules != 53.5 || NR != 45 }' rapl/out.tsv
awk -v with="$with" -v without="$without" -v wall="$wall" 'BEGIN {
	printf "  the program    cpu %8.4f s   ours, less that, of the run: %.4f%%\n",
		without, 100 * (with - without) / wall }'
