#!/usr/bin/env bash
# sweep.mk on SWEEP_RUNS small runs: from nothing, with one changed run, and with nothing to do.
# Then from nothing on runs of a real size. From nothing, the aim is twice the time of one call.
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

RUNS=3 ours "sweep.mk, $count runs from nothing" 'make -s clean && make -s -j'
peer 'one call' "$one_call"
ours "sweep.mk, $count runs, one changed" 'touch runs/bench1-1MB/stats.txt && make -s -j'
peer 'one call' "$one_call"
ours "sweep.mk, $count runs, nothing to do (the aim for 10000 is under 2 s)" 'make -s -j'
peer 'find -newer' 'find runs -name stats.txt -newer joined.tsv'

sh -c "$one_call" | cmp - reduced.tsv
cmp one-call.tsv joined.tsv
cd ..

make_large_runs() {
	python3 "$ROOT/test/tools/gem5_run.py" --cpus 4 --l2 2 --dumps 4 --stats 1950 \
		--stat-config "$1/stats.ini" "$1/model"
	for i in {1..400}; do
		mkdir -p "$1/runs/$i/m5out" && cp "$1/model/stats.txt" "$1/runs/$i/m5out"
	done
}

input_folder sweep-large make_large_runs
cd sweep-large
for extract in 'gem5stats2tsv -m ipc' gem5stats2tsv; do
	printf '%s\n' 'RUNS = runs/*/m5out/stats.txt' "EXTRACT = $extract" "include $(perfpipe --sweep-mk)" >Makefile
	RUNS=3 ours "sweep.mk, 400 runs of 0.8 MB from nothing, $extract" 'make -s clean && make -s -j 2>/dev/null'
	RUNS=3 peer 'one call' "rm -f one-call.tsv && $extract runs/*/m5out/stats.txt >one-call.tsv 2>/dev/null"
	cmp one-call.tsv joined.tsv
done
