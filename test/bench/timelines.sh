#!/usr/bin/env bash
# m5stats2streamline on the 200 MB run: the goal is at most 5 times the CPU time of wc -l.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

gem5_run_input
input tasks200.tsv gem5tasks2tsv run200/system.tasks.txt

ours 'm5stats2streamline, 200 MB run' 'm5stats2streamline run200.ini run200 thinned.apc'
peer 'wc -l' 'wc -l run200/stats.txt'

ours 'gem5stats2tsv | tsv2apc, the same with every row in the pipe' \
	'gem5stats2tsv --describe <run200/stats.txt |
		tsv2apc --config run200.ini --system run200/config.ini --tasks tasks200.tsv -o whole.apc'
peer 'wc -l' 'wc -l run200/stats.txt'
diff -r thinned.apc whole.apc

ours 'gem5stats2tsv | tsv2trace, every stat as a track' 'gem5stats2tsv <run200/stats.txt | tsv2trace'
peer 'wc -l' 'wc -l run200/stats.txt'
rm -r thinned.apc whole.apc
