#!/usr/bin/env bash
# sweep.mk on SWEEP_RUNS runs: with nothing to do, with one changed run, and from nothing.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"
count=${SWEEP_RUNS:-10000}

make_runs() {
	seq -f "$1/runs/bench%.0f-1MB" "$count" | tee "$1/folders" | xargs mkdir -p
	awk 'NR == FNR { stats = stats $0 "\n"; next }
		{ file = $0 "/stats.txt"; printf "%s", stats >file; close(file) }' \
		"$ROOT/share/examples/sweep/runs/fft-1MB/stats.txt" "$1/folders"
}

input_folder "sweep$count" make_runs
cd "sweep$count"
cp "$ROOT/share/examples/sweep/Makefile" .
one_call="find runs -name stats.txt | sort | gem5stats2tsv --files-from - -m 'ipc|simSeconds' \
	-p 'runs/(?<bench>\w+)-(?<l2>\w+)/' | tee one-call.tsv | tsvagg -g bench,metric -a mean,max"

RUNS=1 ours "sweep.mk, $count runs from nothing" 'make -s clean && make -s -j'
peer 'one call' "$one_call"
ours "sweep.mk, $count runs, one changed" 'touch runs/bench1-1MB/stats.txt && make -s -j'
peer 'one call' "$one_call"
ours "sweep.mk, $count runs, nothing to do (the aim for 10000 is under 2 s)" 'make -s -j'
peer 'find -newer' 'find runs -name stats.txt -newer joined.tsv'

sh -c "$one_call" | cmp - reduced.tsv
cmp one-call.tsv joined.tsv
