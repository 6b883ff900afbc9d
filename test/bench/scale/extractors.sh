#!/usr/bin/env bash
# The extractors, and what follows them, on ten times the input.
# shellcheck source=test/bench/scale/scale.bash
source "$ROOT/test/bench/scale/scale.bash"
tools=$ROOT/test/tools

gem5_run() {
	python3 "$tools/gem5_run.py" run --cpus 4 --l2 2 --stats 1950 --stat-config stat.ini --dumps "$1"
}

trace() {
	python3 "$tools/omnitrace_trace.py" --samples 4500 --slices 8 --noise 65536 >rank
	repeat rank "$1"
}

reports() {
	python3 "$tools/pat_sweep.py" $(($1 / 5)) .
	find . -name 'exp_*.txt'
}

inputs 'gem5 dumps of 200 kB' 1000 gem5_run
grows 'gem5stats2tsv run/stats.txt'
grows 'm5stats2streamline stat.ini run out.apc'
grows 'gem5stats2tsv <run/stats.txt | tsv2trace'

inputs 'gem5 task switches' 200000 python3 "$tools/gem5_run.py" run --cpus 4 --events
grows 'gem5tasks2tsv run/system.tasks.txt'

inputs 'Megabytes of perf stat intervals' 200 perf_log csv
grows 'perfstat2tsv in'
grows 'perfstat2tsv <in | tsvenergy'

inputs 'omnitrace ranks of 10 MB' 20 trace
grows 'omnitrace2tsv --sockets 0-63:64-127 in'

inputs 'CrayPat reports' 2000 reports
grows "pat2tsv --hwpc --files-from in -p '(?<config>\w+)/exp_(?<set>.)' | tsvsets -g config"

inputs 'Darshan ranks' 100000 python3 -B "$tools/darshan_log.py" --ranks
grows 'apmpi2tsv in'

inputs 'Histories of 4 records' 5000 repeat "$ROOT/share/examples/logpyle/history.yaml"
grows 'yaml2tsv in'

if has logpyle2tsv; then
	inputs 'logpyle ranks' 512 python3 "$tools/logpyle_log.py" case --noise --steps 1000 --extra 6 --ranks
	RUNS=1 grows 'logpyle2tsv case-*'
	RUNS=1 grows 'rm -f out && logpyle-gather out case-*'
fi
